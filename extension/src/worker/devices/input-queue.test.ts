import { expect, test } from 'vitest';
import { InputQueue } from './input-queue';

test('after an input fails, the rest are dropped until the device has heard of it', async () => {
  const [sent, applied, edited] = [[], [], []];
  const queue = new InputQueue({
    send: (message) => sent.push(message),
    beforeInput() {},
    afterChange() {},
    onEdited: (number) => edited.push(number),
  });
  const shown = {
    target: { lock: { liftDuring: (apply) => apply() } },
    inputs: {
      async apply({ text }) {
        if (text === 'refused') throw new Error('The page did not take the input.');
        applied.push(text);
      },
      async releasePointer() {},
    },
  };
  const type = (number, text) => queue.add(number, { type: 'type', erase: 0, text }, shown);

  type(1, 'before');
  type(2, 'refused');
  type(3, 'queued behind it');
  await queue.idle;
  type(4, 'in transit');
  queue.resume();
  type(5, 'after the notice');
  await queue.idle;

  expect(applied).toEqual(['before', 'after the notice']);
  expect(edited).toEqual([1, 5]);
  expect(sent).toEqual([{ type: 'notice', notice: 'input_failed' }]);
});
