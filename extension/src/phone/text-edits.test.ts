import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editAtEnd, editOfField, editOfTextarea } from './text-edits';

/** The text of a field after an edit. Backspace deletes what the person sees as one character. */
function applied(before, { type, erase, text }) {
  if (type === 'replace') return text;
  const characters = Array.from(new Intl.Segmenter().segment(before), ({ segment }) => segment);
  return characters.slice(0, characters.length - erase).join('') + text;
}

const text = fc.string({
  unit: fc.constantFrom('a', 'b', ' ', '\n', '李', '\u0301', '👩', '\u200d', '💻', '🇩', '🇪'),
  maxLength: 5,
});

test('an edit turns the text before it into the text after it', () => {
  const property = fc.property(text, text, text, (start, oldEnd, newEnd) => {
    const [before, after] = [start + oldEnd, start + newEnd];

    expect(applied(before, editAtEnd(before, after))).toBe(after);
    expect(applied(before, editOfField('field', before, after))).toBe(after);
  });
  fc.assert(property, { seed: 1405, numRuns: 1000 });
});

test('an edit of a textarea makes the same change, wherever the caret is, and splits no character', () => {
  const property = fc.property(text, text, text, text, fc.nat(), (start, removed, added, end, place) => {
    const [before, after] = [start + removed + end, start + added + end];

    const { range, text } = editOfTextarea('field', before, after, place % (after.length + 1));

    const to = before.length - range.tail;
    const from = to - range.length;
    expect(before.slice(0, from) + text + before.slice(to)).toBe(after);
    const boundaries = [...Array.from(new Intl.Segmenter().segment(before), ({ index }) => index), before.length];
    expect(boundaries).toEqual(expect.arrayContaining([from, to]));
  });
  fc.assert(property, { seed: 1407, numRuns: 1000 });
});

test.each([
  ['one\ntwo', 'one\n\ntwo', 4, { tail: 4, length: 0 }, '\n'],
  ['one\ntwo', 'one\n\ntwo', 5, { tail: 3, length: 0 }, '\n'],
  ['one two six', 'one six', 4, { tail: 3, length: 4 }, ''],
])('in a textarea, the change from %j to %j that ends at %i is at %j', (before, after, caret, range, text) => {
  expect(editOfTextarea('field', before, after, caret)).toEqual({ type: 'splice', fieldId: 'field', range, text });
});

test.each([
  ['12', '123', { type: 'type', erase: 0, text: '3' }],
  ['a👩‍💻', 'a', { type: 'type', erase: 1, text: '' }],
  // The page's field may hold a password that the device was not told.
  ['', 'p', { type: 'replace', text: 'p' }],
  ['p', '', { type: 'replace', text: '' }],
  ['Ada', 'Ms Ada', { type: 'replace', text: 'Ms Ada' }],
])('the change from "%s" to "%s" is sent as %j', (before, after, edit) => {
  expect(editOfField('field', before, after)).toEqual({ fieldId: 'field', ...edit });
});
