/** Keeps the place in the page's address, so that reload, Back and further tabs work. */
import { START, fromAddress, toAddress, type Place } from './place';

/** WebKit throws when the address is replaced more than a few times a second. */
const REPLACE_MILLIS = 350;

export class Trail {
  #resting = 0;
  #waiting: Place | undefined;

  /** `arrive` is told when the user has moved by the browser's means. */
  constructor(arrive: (place: Place) => void) {
    addEventListener('popstate', () => {
      this.#waiting = undefined;
      arrive(fromAddress(location.hash) ?? START);
    });
  }

  push(place: Place): void {
    this.#settle();
    // The first place takes over the bare address, or Back would stop there.
    history[location.hash ? 'pushState' : 'replaceState'](null, '', toAddress(place));
  }

  replace(place: Place): void {
    this.#waiting = place;
    if (this.#resting) return;
    this.#settle();
    this.#resting = window.setTimeout(() => {
      this.#resting = 0;
      if (this.#waiting) this.replace(this.#waiting);
    }, REPLACE_MILLIS);
  }

  travel(steps: number): void {
    this.#settle();
    history.go(steps);
  }

  #settle(): void {
    if (this.#waiting) history.replaceState(null, '', toAddress(this.#waiting));
    this.#waiting = undefined;
  }
}
