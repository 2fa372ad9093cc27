import { expect, test } from 'vitest';
import { speak, t } from './phrase';

test('a sentence is translated with its plurals, and a value is never a template', () => {
  speak({ locale: 'uk', catalogue: { '{n|cat|cats} {name}': '{n|кіт|коти|котів} {name}' } });
  const said = [1, 3, 11, 21].map((n) => t('{n|cat|cats} {name}', { n, name: '{n}' }));
  expect(said).toEqual(['кіт {n}', 'коти {n}', 'котів {n}', 'кіт {n}']);
});
