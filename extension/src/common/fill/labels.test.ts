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

it('recognises an option that creates exactly the typed text', () => {
  const labels = ['Create "urgent"', 'Add tag “Urgent”', 'Create "not urgent"', 'Nothing for "urgent"'];
  expect(labels.map((label) => offersToCreate(label, 'urgent'))).toEqual([true, true, false, false]);
});

it('prefers the exact label, and accepts a partial match only if there is just one', () => {
  const match = (wanted: string) =>
    bestMatch(['Paris, Texas', 'Paris', 'Rome, Italy', 'Milan, Italy'], (label) => [label], wanted);
  expect(['paris', 'Rome', 'Italy', 'Mil'].map(match)).toEqual(['Paris', 'Rome, Italy', undefined, undefined]);
});
