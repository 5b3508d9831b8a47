import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitText } from './outline-line';

it('cuts a text into whole characters and loses none', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', size: 'large' }), fc.integer({ min: 2, max: 40 }), (text, length) => {
      const pieces = splitText(text, length);
      expect(pieces.join('')).toBe(text);
      expect(pieces.every((piece) => piece.length <= length && piece.isWellFormed())).toBe(true);
    }),
    { seed: 1 },
  );
});
