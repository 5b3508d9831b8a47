import fc from 'fast-check';
import { expect, it } from 'vitest';
import { maskEchoes } from '../../common/secrets/mask';
import type { TextEdit } from '../../protocol/page-calls/typing';
import { spanToEdit } from './edit-span';

const SELECTION = { start: 1, end: 2 };

/** The text with brackets around the span, or the error's message. */
function outcome(text: string, edit: Omit<TextEdit, 'text'>, ...secrets: string[]): string {
  const mask = (each: string) => maskEchoes(each, secrets);
  try {
    const { start, end } = spanToEdit('It', text, SELECTION, { text: '', ...edit }, mask);
    return mask(`${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`);
  } catch (error) {
    return (error as Error).message;
  }
}

it('finds the selection, an end or the one occurrence', () => {
  expect(outcome('abc', {})).toBe('a[b]c');
  expect(outcome('abc', { at: 'start' })).toBe('[]abc');
  expect(outcome('abc', { at: 'end' })).toBe('abc[]');
  expect(outcome('ab\ncd', { replace: 'b\nc' })).toBe('a[b\nc]d');
});

it('refuses no occurrence, and several even if they overlap', () => {
  expect(outcome('abc', { replace: 'B' })).toMatch(/does not contain/);
  expect(outcome('aaa', { replace: 'aa' })).toMatch(/2 times \(line 1\)/);
  expect(outcome('a\nb\na', { replace: 'a' })).toMatch(/2 times \(lines 1, 3\)/);
});

it('edits no line with a mask, and joins none to it', () => {
  const text = 'top\nkey hunter22\nend';
  for (const replace of ['key', 'top\n', '\nend'])
    expect(outcome(text, { replace }, 'hunter22')).toMatch(/masked text on that line/);
  expect(outcome('hunter22', { at: 'end' }, 'hunter22')).toMatch(/masked text on that line/);
  expect(outcome(`${text} hunt`, { replace: 'hunt' }, 'hunter22')).toBe('top\nkey ••••\nend [hunt]');
});

it('answers alike whatever a mask hides', () => {
  const secret = fc.stringMatching(/^[abc]{8,10}$/);
  const piece = fc.stringMatching(/^[abc \n]{1,4}$/);
  const property = fc.property(secret, secret, piece, piece, fc.nat(9), piece, (one, other, head, tail, cut, guess) => {
    for (const replace of [guess, one, one.slice(cut % 8), ` ${one.slice(0, cut)}`]) {
      const [first, second] = [one, other].map((each) => outcome(`${head} ${each} ${tail}`, { replace }, each));
      expect(first).toBe(second);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
