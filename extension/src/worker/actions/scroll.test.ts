import { expect, test, vi } from 'vitest';
import { CommandError } from '../../protocol/failure';
import type { PageDocument } from '../documents';
import type { Action } from './action';
import { scroll } from './scroll';

const removed = new CommandError('stale_ref', 'Gone.');
const document = { call: () => Promise.reject(removed) } as unknown as PageDocument;

test('a scroll to a removed element is refused before it counts as an input', async () => {
  const run = (work: () => Promise<unknown>) => work();
  const action = { awaitPage: run, runAsInput: vi.fn(run), callPage: document.call, watch: async () => {}, notes: [] };

  await expect(scroll(action as unknown as Action, { document, ref: 'e1' })).rejects.toBe(removed);
  expect(action.runAsInput).not.toHaveBeenCalled();
});
