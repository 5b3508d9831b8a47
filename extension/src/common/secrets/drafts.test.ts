import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Drafts } from './drafts';

const SENT = Symbol('sent');

function kept(...steps: (string | typeof SENT)[]): string[] {
  const drafts = new Drafts<string>('page');
  const entries = new Map<string, readonly string[]>();
  for (const step of steps) {
    if (step === SENT) drafts.finish('field');
    else for (const { id, values } of drafts.record('field', step, 'private')) entries.set(id, values);
  }
  return [...entries.values()].flat().filter(Boolean);
}

const typing = (text: string) => [...text].map((_, i) => text.slice(0, i + 1));

it('keeps what was typed and none of its prefixes', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[!-~][ -~]{0,9}[!-~]$/), (text) => {
      expect(kept(...typing(text))).toEqual([text]);
    }),
    { seed: 4 },
  );
});

it('forgets a typo that was corrected', () => {
  expect(kept('hunter', 'hunterr', 'hunter', 'hunter2')).toEqual(['hunter2']);
});

it('keeps one entry when an input mask regroups the text', () => {
  expect(kept('41111', '4111 1', '4111 12', '4111-12__')).toEqual(['4111-12__']);
});

it('keeps a code that the page cleared, beside the next one', () => {
  expect(kept(...typing('111111'), '', ...typing('222222'))).toEqual(['111111', '222222']);
});

it('keeps a value that was sent and then edited', () => {
  expect(kept('hunter2', SENT, 'hunter', 'hunter3')).toEqual(['hunter2', 'hunter3']);
});

it('keeps each line of a message once, though each Enter may have sent it', () => {
  const lines = Array.from({ length: 35 }, (_, i) => `line ${i}`);
  const steps = lines.flatMap((_, i) => [lines.slice(0, i + 1).join('\n'), SENT] as const);

  expect(kept(...steps)).toEqual(lines);
});

it('treats a card number in any field as a secret, but no other long number', () => {
  const secretsIn = (text: string) =>
    new Drafts<string>('page')
      .record('field', text, 'ordinary')
      .flatMap((entry) => (entry.class === 'secret' ? entry.values : []));

  expect(secretsIn('Use 4539 1488 0343 6467 124, please')).toEqual(['4539148803436467']);
  expect(secretsIn('Parcel 4539 1488 0343 6468')).toEqual([]);
});
