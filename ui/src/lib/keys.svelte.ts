/** Single-key shortcuts that hold while a component is shown. */

/** Keys are named as in `KeyboardEvent.key`, after `Mod+` (Ctrl or Cmd), `Alt+` or `Shift+`. */
export function shortcuts(actions: Record<string, () => unknown>): void {
  $effect(() => {
    const handle = (event: KeyboardEvent): void => {
      const action = actions[nameOf(event)];
      if (!action || event.defaultPrevented || document.querySelector('dialog[open]')) return;
      const typing =
        event.target instanceof Element &&
        event.target.matches('select, textarea, input:not([type=checkbox])');
      if (typing && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      action();
    };
    window.addEventListener('keydown', handle);
    return () => window.removeEventListener('keydown', handle);
  });
}

/** A Cyrillic layout puts letters where these keys are, so those go by position. */
const BY_POSITION: Record<string, string> = {
  Comma: ',',
  Period: '.',
  BracketLeft: '[',
  BracketRight: ']',
};

function nameOf(event: KeyboardEvent): string {
  const foreign = /^\p{L}$/u.test(event.key) && !/^[a-z]$/i.test(event.key);
  const key = foreign
    ? (BY_POSITION[event.code] ?? event.code.replace('Key', '').toLowerCase())
    : event.key;
  if (event.ctrlKey || event.metaKey) return `Mod+${key}`;
  if (event.altKey) return `Alt+${key}`;
  return event.shiftKey && key.length > 1 ? `Shift+${key}` : key;
}

/** For a list of buttons: the up and down arrows move to a neighbour and choose it. */
export function arrowKeys(list: HTMLElement): () => void {
  const handle = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const choices = [...list.querySelectorAll<HTMLElement>('[data-choice]')];
    const at = choices.findIndex((choice) => choice === document.activeElement);
    const next = step && at >= 0 ? choices[at + step] : undefined;
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
  list.addEventListener('keydown', handle);
  return () => list.removeEventListener('keydown', handle);
}

/** What `Mod` is called on this system. */
export const MOD = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
