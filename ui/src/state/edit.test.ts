import { expect, test } from 'vitest';
import { edited } from './edit';

const base = 'Open:\n> Mend the cart.\n> Use tabs.\nEnd';
const edit = { base, text: 'Hello!\nOpen:\n> Mend the cart.\n> Use wide tabs.\nEnd' };

test('an edit stays as the note grows', () => {
  expect(edited(base, edit)).toBe(edit.text);
  expect(edited(`${base}\nAnd more`, edit)).toBe(`${edit.text}\nAnd more`);
});

test('a sentence that is dismissed later goes, even if it was edited', () => {
  expect(edited('Open:\n> Mend the cart.\nEnd', edit)).toBe('Hello!\nOpen:\n> Mend the cart.\nEnd');
});

test('what both add at one place is kept', () => {
  expect(edited('a new b', { base: 'a b', text: 'a mine b' })).toBe('a new mine b');
});
