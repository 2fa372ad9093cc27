/** Sentences shown to the user. `{name}` is a blank; `{name|one|many}` picks a word by its number. */
export function t(template: string, values: Record<string, string | number> = {}): string {
  return template.replace(/\{(\w+)((?:\|[^|}]*)*)\}/g, (_, name: string, words: string) => {
    const value = values[name] ?? '';
    const forms = words.split('|').slice(1);
    if (forms.length) return (value === 1 ? forms[0] : forms.at(-1)) ?? '';
    return typeof value === 'number' ? value.toLocaleString(locale()) : value;
  });
}

/** For dates and numbers. Systems without a language report a tag that Intl refuses. */
export function locale(): string {
  return /^en-[A-Z]{2}$/.test(navigator.language) ? navigator.language : 'en-GB';
}
