/** `ctxscope serve`. Addresses are relative, since the page's own holds the token. */
import { Failure, type Backend } from '../lib/backend';
import { t } from '../lib/words';
import type { Event, Fault } from '../lib/types';
import { browser } from './browser';

export const served: Backend = {
  ...browser,
  languages: [...navigator.languages],

  async ask(name, args) {
    const response = await fetch(`call/${name}`, {
      method: 'POST',
      body: JSON.stringify(args),
    }).catch(() => null);
    if (response?.headers.get('content-type') !== 'application/json') {
      const message = t('error-server-gone');
      throw new Failure({ code: 'refused', message });
    }
    if (!response.ok) throw new Failure((await response.json()) as Fault);
    return response.json();
  },

  // A browser has six connections for all tabs on one host, so a hidden tab gives its own up.
  listen(handle) {
    let source: EventSource | undefined;
    let missed = false;
    function follow(): void {
      source?.close();
      missed ||= document.hidden;
      if (document.hidden) return;
      source = new EventSource('events');
      source.onmessage = ({ data }: MessageEvent<string>) => handle(JSON.parse(data) as Event);
      source.onerror = () => (missed = true);
      source.onopen = () => missed && handle({ name: 'resumed', payload: null });
    }
    document.addEventListener('visibilitychange', follow);
    follow();
  },
};
