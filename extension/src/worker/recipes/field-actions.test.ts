import { describe, expect, it } from 'vitest';
import { MASK } from '../../common/secrets/mask';
import type { Control, Fill } from '../../protocol/wire';
import { SUBMIT } from '../actions/action';
import { recordedActionsOf } from './field-actions';

const field = (secret: boolean): Control => ({
  ...{ locators: ['#a'], secret, furniture: true, grave: false },
  traits: { tag: 'input', role: 'textbox', name: '', id: '', text: '', field: '', href: '', neighbours: [] },
});
const form: Fill = {
  ...{ type: 'fill', pageId: 'p', submit: true },
  fields: ['user', 'password', 'unknown'].map((ref) => ({ ref, values: [`typed ${ref}`] })),
};
const controls = new Map([
  ['user', field(false)],
  ['password', field(true)],
  [SUBMIT, field(false)],
]);

describe('the journal actions of a command', () => {
  it('never hold the value of a field that is secret, or may be', () => {
    expect(recordedActionsOf(form, controls).map(({ value }) => value)).toEqual(['typed user', '', '', 'Enter']);
    expect(recordedActionsOf({ type: 'press_key', pageId: 'p', key: '7', ref: 'password' }, controls)[0]?.value).toBe(
      '',
    );
  });

  it('keep only the line breaks around a secret text, and the last of a long one', () => {
    const typed = (ref: string, text: string) =>
      recordedActionsOf({ type: 'type_text', pageId: 'p', ref, text, replace: 'old' }, controls)[0];
    expect(typed('password', 'a\nb\r\n')).toMatchObject({ value: `${MASK}\n`, details: { replace: MASK } });
    expect(typed('unknown', '\na')?.value).toBe(`\n${MASK}`);
    expect(typed('user', `${'a'.repeat(3000)}\n`)?.value).toBe(`${'a'.repeat(2000)}\n`);
  });

  it('have a repeated character in a field as typed text, and any other key with its count', () => {
    const repeated = (ref: string, key: string) =>
      recordedActionsOf({ type: 'repeat_key', pageId: 'p', ref, key, count: 3 }, controls)[0];
    expect(repeated('user', 'Shift+a')).toMatchObject({ gesture: 'type', value: 'AAA' });
    expect(repeated('password', '7')).toMatchObject({ gesture: 'type', value: MASK });
    expect(repeated('user', 'Tab')).toMatchObject({ type: 'press_key', value: 'Tab', details: { count: 3 } });
  });

  it('have no repeatable extraction if its control for the next page is unknown', () => {
    const [action] = recordedActionsOf({ type: 'extract', pageId: 'p', next: 'unknown', sink: '' }, controls);
    expect(action).toMatchObject({ type: 'other', gesture: undefined });
  });

  it('end at the field where a form failed', () => {
    const actions = recordedActionsOf(form, controls, { code: 'value_not_set', message: '', fieldsSet: ['user'] });
    expect(actions.map(({ asked, code }) => [asked, code])).toEqual([
      ['user', undefined],
      ['password', 'value_not_set'],
    ]);
  });
});
