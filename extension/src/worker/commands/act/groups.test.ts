import { describe, expect, it } from 'vitest';
import type { ActStep } from '../../../protocol/wire';
import { firstGroupOf, stepsDoneBefore, stepsTriedBefore } from './groups';

const fill = (ref: string, submit = false): ActStep => ({
  command: { type: 'fill', pageId: 'p', fields: [{ ref, values: ['x'] }], submit },
  timeoutMs: 1000,
});
const hover: ActStep = { command: { type: 'hover', pageId: 'p', ref: 'a' }, timeoutMs: 1000 };
const failure = (...fieldsSet: string[]) => ({ code: 'value_not_set' as const, message: '', fieldsSet });

describe('a group of steps', () => {
  it('joins fills up to the one that submits', () => {
    expect(firstGroupOf([fill('a'), fill('b', true), fill('c')])).toMatchObject({
      count: 2,
      command: { fields: [{ ref: 'a' }, { ref: 'b' }], submit: true },
    });
  });

  it('ends before another kind of step, and before a field that comes again', () => {
    expect(firstGroupOf([fill('a'), hover, fill('b')])?.count).toBe(1);
    expect(firstGroupOf([fill('a'), fill('b'), fill('a')])?.count).toBe(2);
  });

  it('counts as done only the steps before the first field that is not set', () => {
    expect(stepsDoneBefore(failure('a', 'c'), [fill('a'), fill('b'), fill('c')])).toBe(1);
    expect(stepsTriedBefore(failure('a', 'c'), [fill('a'), fill('b'), fill('c')])).toBe(3);
    expect(stepsDoneBefore(failure(), [hover])).toBe(0);
  });

  it('does not count a step as done whose field is set but whose form was not sent', () => {
    expect(stepsDoneBefore(failure('a', 'b'), [fill('a'), fill('b', true)])).toBe(1);
  });
});
