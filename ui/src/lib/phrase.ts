/**
 * Sentences shown to the user. The English one is its key in `locales/`. `{name}` is a blank, and
 * `{name|one|many}` picks a word by its number; Russian and Ukrainian give three forms.
 */
import type { Phrases } from './types';

let current: Phrases = { locale: 'en', catalogue: {} };
let plurals = new Intl.PluralRules('en');
let numbers = new Intl.NumberFormat(locale());

/** What was drawn in the old language must be drawn anew. */
export function speak(phrases: Phrases): void {
  current = phrases;
  plurals = new Intl.PluralRules(phrases.locale);
  numbers = new Intl.NumberFormat(locale());
}

export function t(template: string, values: Record<string, string | number> = {}): string {
  const text = current.catalogue[template] ?? template;
  if (!text.includes('{')) return text;
  return text.replace(/\{(\w+)((?:\|[^|}]*)*)\}/g, (_, name: string, words: string) => {
    const value = values[name] ?? '';
    const forms = words.split('|').slice(1);
    if (!forms.length) return typeof value === 'number' ? numbers.format(value) : value;
    const form = plurals.select(Number(value));
    return forms.at(form === 'one' ? 0 : form === 'few' ? 1 : -1) ?? '';
  });
}

/** For dates and numbers. Systems without a language report a tag that Intl refuses. */
export function locale(): string {
  if (current.locale !== 'en') return current.locale;
  return /^en-[A-Z]{2}$/.test(navigator.language) ? navigator.language : 'en-GB';
}
