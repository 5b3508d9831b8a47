import { expect, it } from 'vitest';
import { bestMatch, offersToCreate } from './labels';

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
