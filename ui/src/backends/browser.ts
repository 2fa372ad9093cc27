/** Copying and saving by a browser's own means. */
import type { Backend } from '../lib/backend';

/** Long enough for any browser to have begun the download. */
const HELD_MILLIS = 60_000;

export const browser: Pick<Backend, 'copy' | 'save'> = {
  // The write must start within the click, so it is handed the text as a promise.
  async copy(text) {
    const blob = text.then((text) => new Blob([text], { type: 'text/plain' }));
    await Promise.all([
      text,
      navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]),
    ]);
  },

  async save(download, content) {
    const href = URL.createObjectURL(content);
    Object.assign(document.createElement('a'), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), HELD_MILLIS);
    return null;
  },
};
