/** Scroll positions that outlive the elements that scroll. */
import type { VListHandle } from 'virtua/svelte';

export const frame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Attach it to an element that is drawn with its content. */
export function keepScroll(scrolled: Record<string, number>, name: string) {
  return (element: HTMLElement): (() => void) => {
    const note = (): number => (scrolled[name] = element.scrollTop);
    element.scrollTop = scrolled[name] ?? 0;
    element.addEventListener('scroll', note);
    return () => element.removeEventListener('scroll', note);
  };
}

/** A virtual list's top row, and how far that is scrolled out. Pixels alone would not do, since
 * rows that are not drawn have a guessed height. */
export interface Top {
  row: number;
  offset: number;
}

export function topOf(list: VListHandle): Top {
  const row = list.findItemIndex(list.getScrollOffset());
  return { row, offset: list.getScrollOffset() - list.getItemOffset(row) };
}

export function returnTo(list: VListHandle | undefined, top: Top | undefined): void {
  if (top) list?.scrollToIndex(top.row, { offset: top.offset });
}
