/** A chart of the page as a PNG. */
import { domToPng } from 'modern-screenshot';
import { ask } from '../../lib/backend';
import type { Privacy, SessionKey } from '../../lib/types';

const PAINT = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'paint-order',
  'opacity',
  'font-size',
];

/** A data URL. Elements marked `data-private` hold the session's own words. */
export function picture(
  chart: HTMLElement,
  session: SessionKey,
  privacy: Privacy,
  caveat?: string,
): Promise<string> {
  return domToPng(chart, {
    scale: 2,
    font: false,
    backgroundColor: getComputedStyle(document.body).backgroundColor,
    filter: (node) => !(node instanceof Element && node.matches('.tools, .readout, .hover')),
    async onCloneNode(copy) {
      // The picture has the system's font, in which the same words take other room.
      for (const words of (copy as Element).querySelectorAll<HTMLElement>(
        'span:not(.swatch), .pill',
      )) {
        words.style.width = words.style.inlineSize = 'auto';
        words.style.right = words.style.insetInlineEnd = 'auto';
      }
      // The copy of a chart has its attributes only, and none of what the style sheet gives it.
      const drawn = chart.querySelectorAll('svg *');
      for (const [at, shape] of (copy as Element).querySelectorAll<SVGElement>('svg *').entries()) {
        const style = getComputedStyle(drawn[at] ?? chart);
        for (const name of PAINT) shape.style.setProperty(name, style.getPropertyValue(name));
      }
      const labels = [...(copy as Element).querySelectorAll('[data-private]')];
      const texts = await ask('mask', {
        session,
        texts: labels.map((label) => label.textContent),
        privacy,
      });
      labels.forEach((label, at) => (label.textContent = texts[at] ?? ''));
      if (!caveat) return;
      const badge = (copy as Element).appendChild(document.createElement('b'));
      const { color, backgroundColor } = getComputedStyle(document.body);
      Object.assign(badge.style, {
        position: 'absolute',
        right: 0,
        bottom: 0,
        color,
        backgroundColor,
      });
      badge.textContent = caveat;
    },
  });
}

export function bytesOf(url: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
}
