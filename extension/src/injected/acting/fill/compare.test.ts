import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bestMatch, offersToCreate, took } from './compare';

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
])('%s is a formatting of %s', (held, wanted) => expect(took(held, wanted)).toBe(true));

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
])('%s has lost the meaning of %s', (held, wanted) => expect(took(held, wanted)).toBe(false));

it('never takes a doubled or a shortened word for the word', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z1-9]+$/), (word) => {
      expect([word, word + word, word.slice(0, -1)].map((held) => took(held, word))).toEqual([true, false, false]);
    }),
    { seed: 4 },
  );
});

it.each([
  ['West Virginia', 'Virginia', false],
  ['Not available', 'Available', false],
  ['1.5 kg', '1', false],
  ['🇳🇴 Norway (+47)', 'Norway', true],
])('the label %s for %s: %s', (label, wanted, fits) => {
  expect(bestMatch([label], (each) => [each], wanted) === label).toBe(fits);
});

it('knows an offer to create the very text that was typed', () => {
  const labels = ['Create "urgent"', 'Add tag “Urgent”', 'Create "not urgent"', 'Nothing for "urgent"'];
  expect(labels.map((label) => offersToCreate(label, 'urgent'))).toEqual([true, true, false, false]);
});

it('prefers the exact label, and takes a partial one only if it is alone', () => {
  const match = (wanted: string) =>
    bestMatch(['Paris, Texas', 'Paris', 'Rome, Italy', 'Milan, Italy'], (label) => [label], wanted);
  expect(['paris', 'Rome', 'Italy', 'Mil'].map(match)).toEqual(['Paris', 'Rome, Italy', undefined, undefined]);
});
