/** The geometry that joins the two sides of the diff. Each side says in its markup what it holds. */

export interface Ribbon {
  /** Top and bottom at either end, in pixels from the top of the sides. */
  left: [number, number];
  right: [number, number];
  tone: string;
  chosen: boolean;
  /** Its far end is scrolled out of sight. */
  faint: boolean;
}

/** Neighbours this close on both sides are drawn as one. */
const JOINED = 26;
const MARGIN = 60;

function targetsOf(source: HTMLElement, after: HTMLElement): Element[] {
  const { passage, holder } = source.dataset;
  const marked = passage ? [...after.querySelectorAll(`[data-passage="${passage}"]`)] : [];
  return marked.length || !holder
    ? marked
    : [...after.querySelectorAll(`[data-holds~="${holder}"]`)].slice(0, 1);
}

export function targetOf(
  source: HTMLElement | null | undefined,
  after: HTMLElement,
): Element | undefined {
  return source ? targetsOf(source, after)[0] : undefined;
}

/** A sentence with no match leads to where its nearest neighbour's is. */
export function nearestJoined(
  own: HTMLElement | null | undefined,
  before: HTMLElement | undefined,
): HTMLElement | undefined {
  if (!own || !before) return undefined;
  const distance = (other: Element): number =>
    other === own
      ? -1
      : Math.abs(other.getBoundingClientRect().top - own.getBoundingClientRect().top);
  return [...before.querySelectorAll<HTMLElement>('[data-holder]')].sort(
    (a, b) => distance(a) - distance(b),
  )[0];
}

/** Scrolls only if the element is not well in view, and then to `level` or a third of the way down. */
export function bringTo(
  element: Element | null | undefined,
  scroller: Element | null | undefined,
  level?: number,
): void {
  if (!element || !scroller) return;
  const [own, frame] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (own.top >= frame.top && own.top <= frame.bottom - MARGIN * 2.5) return;
  const wanted = Math.min(level ?? frame.top + frame.height / 3, frame.bottom - MARGIN * 2.5);
  scroller.scrollTop += own.top - Math.max(frame.top + MARGIN / 2, wanted);
}

export function ribbons(before: HTMLElement, after: HTMLElement): Ribbon[] {
  const { top, height } = before.getBoundingClientRect();
  const extent = (elements: Element[]): [number, number] => [
    (elements[0]?.getBoundingClientRect().top ?? 0) - top,
    (elements.at(-1)?.getBoundingClientRect().bottom ?? 0) - top,
  ];
  const clamp = (y: number): number => Math.min(height, Math.max(0, y));
  const all: Ribbon[] = [];
  for (const source of before.querySelectorAll<HTMLElement>('[data-holder]')) {
    const left = extent([source]);
    const targets = left[1] < 0 || left[0] > height ? [] : targetsOf(source, after);
    if (!targets.length) continue;
    const right = extent(targets);
    const faint = right[1] < 0 || right[0] > height;
    all.push({
      left: [clamp(left[0]), clamp(left[1])],
      right: [clamp(right[0]), clamp(right[1])],
      tone: source.dataset.tone ?? 'good',
      chosen: source.classList.contains('chosen'),
      faint,
    });
  }
  return joined(all);
}

export function joined(all: Ribbon[]): Ribbon[] {
  const near = (a: [number, number], b: [number, number]): boolean =>
    b[0] - a[1] < JOINED && a[0] - b[1] < JOINED;
  const both = (a: [number, number], b: [number, number]): [number, number] => [
    Math.min(a[0], b[0]),
    Math.max(a[1], b[1]),
  ];
  return all.reduce<Ribbon[]>((runs, next) => {
    const last = runs.at(-1);
    const alike =
      last && last.tone === next.tone && last.chosen === next.chosen && last.faint === next.faint;
    if (!alike || !near(last.left, next.left) || !near(last.right, next.right))
      return [...runs, next];
    return [
      ...runs.slice(0, -1),
      { ...last, left: both(last.left, next.left), right: both(last.right, next.right) },
    ];
  }, []);
}
