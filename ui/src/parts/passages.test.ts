import { Lexer } from 'marked';
import { expect, test } from 'vitest';
import { cutAt } from './passages';

test('a passage is found across markup, links and list items', () => {
  const source =
    '## Rules\n- First. **Never** push to `main`.\n- See [the guide](http://x/y) 𠮷 now';
  const passages = new Map([
    [7, '**Never** push to `main`.'],
    [8, 'See [the guide](http://x/y) 𠮷 now'],
    [9, 'Not there'],
  ]);
  const cuts = [...cutAt(Lexer.lex(source), passages).values()].flat();
  const marked = (id) => cuts.flatMap(([text, own]) => (own === id ? text : [])).join('');
  expect([7, 8, 9].map(marked)).toEqual(['Never push to main.', 'See the guide 𠮷 now', '']);
  expect(cuts.filter(([, , last]) => last).map(([text]) => text)).toEqual(['.', ' 𠮷 now']);
});
