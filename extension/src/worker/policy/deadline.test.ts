import { expect, test } from 'vitest';
import type { ErrorCode } from '../../protocol/wire';
import { errorIfLate, reportedFailure, workTimeLeft } from './deadline';

test('a call is late from the very moment of its deadline', () => {
  expect(errorIfLate(5000, 4999)).toBeUndefined();
  expect(errorIfLate(5000, 5000)?.code).toBe('timeout');
});

test('work stops early enough to answer in time', () => {
  expect([4000, 4600, 6000].map((now) => workTimeLeft(5000, now))).toEqual([600, 0, 0]);
});

test.each<[ErrorCode, { inputSent: boolean; wasCutShort: boolean }, ErrorCode]>([
  ['timeout', { inputSent: false, wasCutShort: true }, 'timeout'],
  ['person_has_page', { inputSent: false, wasCutShort: true }, 'person_has_page'],
  ['person_has_page', { inputSent: true, wasCutShort: true }, 'outcome_unknown'],
  ['timeout', { inputSent: true, wasCutShort: false }, 'outcome_unknown'],
  ['page_closed', { inputSent: true, wasCutShort: false }, 'outcome_unknown'],
  ['page_unresponsive', { inputSent: true, wasCutShort: false }, 'outcome_unknown'],
  ['internal_error', { inputSent: true, wasCutShort: false }, 'outcome_unknown'],
  ['not_actionable', { inputSent: true, wasCutShort: false }, 'not_actionable'],
])('%s with %j is reported as %s, with its message and details', (code, call, reported) => {
  expect(reportedFailure({ code, message: 'The cause.', handoffId: 'h1' }, call)).toEqual({
    code: reported,
    message: expect.stringContaining('The cause.'),
    handoffId: 'h1',
  });
});
