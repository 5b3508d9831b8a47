import fc from 'fast-check';
import { expect, it } from 'vitest';
import { firstDifference, hasSameWords, holdsNumber, holdsValue } from './compare';

it.each([
  ['+1 (202) 555-0143', '2025550143'],
  ['4111 1111 1111 1111', '4111111111111111'],
  ['$1,234.50', '1234.5'],
  ['1.234,50 €', '1234.5'],
  ['12.50', '12,50'],
  ['1.234,50 €', '1234,5'],
  ['AB-123', 'ab123'],
  ['(___) ___-____', ''],
  ['March 4, 2031', '2031-03-04'],
])('%s is a formatting of %s', (held, wanted) => expect(holdsValue(held, wanted)).toBe(true));

it.each([
  ['12', '12 boxes'],
  ['$12.34', '1234'],
  ['1250', '12,50'],
  ['1.250', '12,50'],
  ['123450', '1 234,50'],
  ['1250', '$12.50'],
  ['125', '12.5'],
  ['5', '-5'],
  ['adaexample.com', 'ada@example.com'],
  ['Zo', 'Zoë'],
  ['(202) 555-01__', '2025550143'],
  ['old', ''],
  ['one two', 'one\ntwo'],
])('%s has lost the meaning of %s', (held, wanted) => expect(holdsValue(held, wanted)).toBe(false));

it('rejects a doubled or a shortened word', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z1-9]+$/), (word) => {
      expect([word, word + word, word.slice(0, -1)].map((held) => holdsValue(held, word))).toEqual([
        true,
        false,
        false,
      ]);
    }),
    { seed: 4 },
  );
});

it.each([
  ['0', '0', true],
  ['03', '3', true],
  ['', '', true],
  ['', '0', false],
  [' ', '0', false],
  ['0', '', false],
  ['MM', '0', false],
])('a spin button that holds "%s" matches "%s": %s', (held, wanted, isSet) => {
  expect(holdsNumber(held, wanted)).toBe(isSet);
});

it('lets an editor change white space, but not join or split words', () => {
  expect(['a b\nc', ' a\u00a0 b\n\nc\n', 'ab\nc', 'a b c d'].map((held) => hasSameWords(held, 'a b\nc'))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

it('finds the first line that differs', () => {
  expect(['a\n b', 'a\nb', 'a', 'a\n b\n}'].map((held) => firstDifference(held, 'a\n b'))).toEqual([
    undefined,
    { number: 2, text: 'b' },
    { number: 2 },
    { number: 3, text: '}' },
  ]);
});
