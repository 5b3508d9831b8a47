import { describe, expect, it } from 'vitest';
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

  it('end at the field where a form failed', () => {
    const actions = recordedActionsOf(form, controls, { code: 'value_not_set', message: '', fieldsSet: ['user'] });
    expect(actions.map(({ asked, code }) => [asked, code])).toEqual([
      ['user', undefined],
      ['password', 'value_not_set'],
    ]);
  });
});
