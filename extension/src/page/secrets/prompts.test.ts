import { expect, it } from 'vitest';
import { classOfAnswer } from './prompts';

it.each([
  ['Your PIN', '4821', 'secret'],
  ['Word?', 'osprey-61', 'secret'],
  ['How many?', '100', 'private'],
  ['Go on?', 'yes', 'private'],
  ['Type DELETE to confirm', 'DELETE', 'ordinary'],
  ['Your name', 'Octavia', 'ordinary'],
])('to "%s", the answer %s is %s', (question, answer, expected) => {
  expect(classOfAnswer(question, answer)).toBe(expected);
});
