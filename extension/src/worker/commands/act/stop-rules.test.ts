import { describe, expect, it } from 'vitest';
import { StopRules } from './stop-rules';

const click = { type: 'click', ref: 'e1' };
const read = { type: 'read' };
const answer = { type: 'handle_dialog', accept: true };
const waitForText = { type: 'wait_for', text: 'Saved' };
const waitForUrl = { type: 'wait_for', url: '/home' };

function rulesAfter(view, facts = {}, seenWall = undefined) {
  const rules = new StopRules(seenWall);
  rules.update(click, view, facts);
  return rules;
}

const causeBefore = (rules, command, entersPassword = false) => rules.causeBefore(command, async () => entersPassword);

describe('StopRules', () => {
  it('lets any step follow a settled one', async () => {
    expect(await causeBefore(rulesAfter({}), click)).toBeUndefined();
  });

  it.each([
    ['dialog', { dialog: { type: 'confirm' }, settled: false }, answer],
    ['outside_identity', { outsideIdentity: true }, waitForUrl],
  ])('stops at %s, except for the step that deals with it', async (cause, view, remedy) => {
    const rules = rulesAfter(view);
    for (const command of [click, read, waitForText]) expect(await causeBefore(rules, command)).toBe(cause);
    expect(await causeBefore(rules, remedy)).toBeUndefined();
    rules.update(remedy, {});
    expect(await causeBefore(rules, click)).toBeUndefined();
  });

  it('passes a sign-in with a password, and no other wall', async () => {
    expect(await causeBefore(rulesAfter({ needsPerson: 'login' }), click)).toBe('wall');
    expect(await causeBefore(rulesAfter({ needsPerson: 'login' }), click, true)).toBeUndefined();
    expect(await causeBefore(rulesAfter({ needsPerson: 'otp' }), click, true)).toBe('wall');
    expect(await causeBefore(rulesAfter({ prompt: 'certificate' }), click, true)).toBe('wall');
  });

  it('stops at a wall that the agent has seen only if it has loaded again', async () => {
    expect(await causeBefore(rulesAfter({ needsPerson: 'login' }, {}, 'login'), click)).toBeUndefined();
    expect(await causeBefore(rulesAfter({ needsPerson: 'login' }, { hasNewDocument: true }, 'login'), click)).toBe(
      'wall',
    );
  });

  it.each([
    ['busy', { settled: false }, {}],
    ['warning', {}, { mayHaveFailed: true }],
  ])('holds inputs back after %s until a wait succeeds', async (cause, view, facts) => {
    const rules = rulesAfter(view, facts);
    expect(await causeBefore(rules, read)).toBeUndefined();
    rules.update(read, {});
    expect(await causeBefore(rules, click)).toBe(cause);
    rules.update(waitForText, {});
    expect(await causeBefore(rules, click)).toBeUndefined();
  });

  it('keeps a warning when a later step does not settle', async () => {
    const rules = rulesAfter({}, { mayHaveFailed: true });
    rules.update(waitForText, { settled: false });
    expect(await causeBefore(rules, click)).toBe('warning');
  });
});
