/** The group that a treemap is zoomed into, and the item that is chosen in it. */
import { mainTiles, type Branch } from '../parts/treemap/tree';

export class Zoom {
  group = $state('window');
  picked = $state.raw<{ tile: string; node?: string }>();

  /** One item is inspected; a group of several is zoomed into. */
  pick(node: Branch): void {
    const [first, second] = mainTiles(node);
    if (second) this.group = node.id;
    else if (first) this.picked = { tile: first.id, node: node.id };
  }

  back(crumbs: Branch[]): void {
    if (this.picked) this.picked = undefined;
    else this.group = crumbs.at(-2)?.id ?? 'window';
  }
}
