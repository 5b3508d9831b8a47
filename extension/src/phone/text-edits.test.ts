import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editAtEnd, editOfField } from './text-edits';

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
