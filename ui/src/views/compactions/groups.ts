import { sum } from '../../lib/format';
import { routes } from '../../lib/terms';
import type { Route, Routed } from '../../lib/types';

export interface Group {
  route: Route;
  /** The largest first. */
  items: Routed[];
  size: number;
}

/** The routes that occur, from best kept to worst. */
export function byRoute(all: Routed[]): Group[] {
  return (Object.keys(routes()) as Route[])
    .map((route) => {
      const items = all.filter((item) => item.route === route).sort((a, b) => b.tokens - a.tokens);
      return { route, items, size: sum(items, ({ tokens }) => tokens) };
    })
    .filter(({ items }) => items.length);
}
