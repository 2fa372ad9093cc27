/** Words the page's own messages, and the facts in the backend's replies, from the Fluent files in `locales/`. */
import { FluentBundle, FluentResource } from '@fluent/bundle';
import type { Messages } from './messages';
import type { Catalogue, Locale } from './types';

type Values = Record<string, string | number>;

let current: Locale = 'en';
let bundle = new FluentBundle(current);

/** What was drawn in the old language must be drawn anew. */
export function speak(catalogue: Catalogue): void {
  current = catalogue.locale;
  // The marks that Fluent puts around values would end up in copied text.
  bundle = new FluentBundle(region(), { useIsolating: false });
  bundle.addResource(new FluentResource(catalogue.source));
}

export const language = (): Locale => current;

/** For dates and numbers. Systems without a language report a tag that Intl refuses. */
export function region(): string {
  if (current !== 'en') return current;
  return /^en-[A-Z]{2}$/.test(navigator.language) ? navigator.language : 'en-GB';
}

function format(name: string, values?: Values): string {
  const [id = name, attribute] = name.split('.');
  const message = bundle.getMessage(id);
  const pattern = attribute ? message?.attributes[attribute] : message?.value;
  return pattern ? bundle.formatPattern(pattern, values, []) : name;
}

export function t<Id extends keyof Messages>(id: Id, ...[values]: Messages[Id]): string {
  return format(id, values);
}

/** Puts its wording in the place of each fact in a reply. */
export function worded<Reply>(reply: Reply): Reply {
  if (typeof reply !== 'object' || reply === null) return reply;
  const all = reply as Record<string, unknown>;
  if (Array.isArray(reply)) reply.forEach((one: unknown, at) => (reply[at] = worded(one)));
  else for (const key in all) all[key] = worded(all[key]);
  if (typeof all.$fact === 'string') return format(all.$fact, all.values as Values) as Reply;
  return Array.isArray(all.$joined) ? (all.$joined.join('') as Reply) : reply;
}
