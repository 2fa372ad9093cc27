/** Finds passages of Markdown source in the text that its parsed tokens show. */
import type { MarkedToken, Token } from 'marked';

/** A piece of a token's text, the passage that it belongs to, and whether it ends that passage. */
export type Cut = [text: string, passage: number | null, last: boolean];

const LETTER = /[\p{L}\p{N}]/gu;
const letters = (text: string): string => text.match(LETTER)?.join('') ?? '';

function leaves(tokens: Token[]): { token: Token; text: string }[] {
  return (tokens as MarkedToken[]).flatMap((token) => {
    if (token.type === 'list') return leaves(token.items);
    if (token.type === 'table')
      return [...token.header, ...token.rows.flat()].flatMap((cell) => leaves(cell.tokens));
    if ('tokens' in token && token.tokens) return leaves(token.tokens);
    const text = ['text', 'escape', 'code', 'codespan'].includes(token.type) && 'text' in token;
    return [{ token, text: text ? token.text : token.raw }];
  });
}

/** Markup is no part of a match, so only letters and digits are compared. */
export function cutAt(tokens: Token[], passages: Map<number, string>): Map<Token, Cut[]> {
  const all = leaves(tokens);
  const shown = all.map(({ text }) => text).join('');
  const places = [...shown.matchAll(LETTER)].flatMap((found) =>
    found[0].split('').map((_, at) => found.index + at),
  );
  const haystack = letters(shown);
  const spans = [...passages]
    .flatMap(([id, passage]) => {
      // The address of a link is not shown.
      const wanted = letters(passage.replace(/\]\([^)\s]*\)/g, ''));
      const at = wanted ? haystack.indexOf(wanted) : -1;
      const [start, last] = [places[at], places[at + wanted.length - 1]];
      if (start === undefined || last === undefined) return [];
      const closing = /^[.!?:;)"”。]*/.exec(shown.slice(last + 1, last + 5))?.[0].length ?? 0;
      return [{ id, start, end: last + 1 + closing }];
    })
    .sort((a, b) => a.start - b.start);
  const cuts = new Map<Token, Cut[]>();
  let offset = 0;
  for (const { token, text } of all) {
    const [from, to] = [offset, (offset += text.length)];
    const pieces: Cut[] = [];
    let at = from;
    for (const { id, start, end } of spans) {
      if (end <= at || start >= to) continue;
      if (start > at) pieces.push([shown.slice(at, start), null, false]);
      pieces.push([shown.slice(Math.max(at, start), (at = Math.min(end, to))), id, end <= to]);
    }
    if (pieces.length) cuts.set(token, [...pieces, [shown.slice(at, to), null, false]]);
  }
  return cuts;
}
