import { describe, expect, it } from 'vitest';
import { newMessages, toneOf } from './messages';

describe('toneOf', () => {
  it.each([
    ['Name has been used', '', 'flash error', 'error'],
    ['Name has been used', '', ' errorExplanation', 'error'],
    ['Pick a date', '', 'invalid-feedback', 'error'],
    ['No way', 'alert', 'alert alert-danger', 'error'],
    ['The file could not be saved', 'status', '', 'error'],
    ['Report “Failed builds” created', 'alert', '', 'success'],
    ['Imported with 2 errors', '', 'notice notice-success', 'success'],
    ['Reminder not sent.', 'alert', '', 'error'],
    ['Finished with no errors', 'status', '', 'status'],
    ['Someone has that one', 'alert', '', 'alert'],
    ['Overdue', '', 'label text-danger', undefined],
    ['The build failed again', '', 'message', undefined],
  ])('reads %s (role %s, class %s) as %s', (text, role, names, tone) => {
    expect(toneOf(text, role, names)).toBe(tone);
  });
});

describe('newMessages', () => {
  const error = { tone: 'error', text: 'Disk is full' };
  const success = { tone: 'success', text: 'Saved' };
  const at = (id, message) => ({ id, ...message });

  it('leaves out what is still there, and a warning that the next page repeats', () => {
    expect(newMessages([at('a:1', error)], [at('a:1', error)])).toEqual([]);
    expect(newMessages([at('a:1', error)], [at('b:1', error)])).toEqual([]);
  });

  it('counts a second toast, a changed text and a success on the next page', () => {
    expect(newMessages([at('a:1', error)], [at('a:1', error), at('a:2', error)])).toEqual([error]);
    expect(newMessages([at('a:1', success)], [at('a:1', error)])).toEqual([error]);
    expect(newMessages([at('a:1', success)], [at('b:1', success)])).toEqual([success]);
  });
});
