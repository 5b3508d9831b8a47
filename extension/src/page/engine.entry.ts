// The engine runs the worker's page calls. The first call into a document injects it into the isolated world.

import { afterMicrotasks } from '../common/microtasks';
import { CommandError } from '../protocol/failure';
import type { Outcome, Reply, Request } from '../protocol/page-calls/envelope';
import { api } from './api';
import { beginCall, runWithDeadline } from './expiry';
import { startRecordingListeners } from './reading/listeners';
import { setKnownSecrets, takeNewSecrets } from './reading/masking';
import { setEditedFields } from './secrets/fields';

globalThis.batonEngine ??= { answerAll };

/** Each call starts after the microtasks of the one before it, which clear what that one has cached. */
async function answerAll(requests: string[]): Promise<string[]> {
  const replies: Promise<string>[] = [];
  for (const request of requests) {
    if (replies.length > 0) await afterMicrotasks();
    replies.push(answer(request));
  }
  return Promise.all(replies);
}

async function answer(text: string): Promise<string> {
  const request: Request = JSON.parse(text);
  startRecordingListeners();
  if (request.vault) {
    setKnownSecrets(request.vault);
    setEditedFields(request.vault.editedFields);
  }
  const outcome = await resultOrGone(run(request));
  const refPrefix = globalThis.batonEngine?.refPrefix ?? '';
  const elements = document.getElementsByTagName('*').length;
  return JSON.stringify({ outcome, newSecrets: takeNewSecrets(), refPrefix, elements } satisfies Reply);
}

async function run({ name, args, expiresAt }: Request): Promise<Outcome> {
  try {
    beginCall(expiresAt);
    const operation = api[name as keyof typeof api] as (...args: unknown[]) => unknown;
    return { kind: 'returned', value: await runWithDeadline(() => operation(...args.map(({ value }) => value))) };
  } catch (error) {
    return error instanceof CommandError
      ? { kind: 'failed', failure: error.failure }
      : { kind: 'threw', message: String(error) };
  }
}

/** Resolves as `gone` on `pagehide`, since whatever the call is waiting for will then never happen. */
async function resultOrGone(outcome: Promise<Outcome>): Promise<Outcome> {
  // Most calls wait for nothing, and adding or removing this listener sends a message to the browser.
  const immediate = await Promise.race([outcome, afterMicrotasks()]);
  if (immediate) return immediate;
  const { promise: hidden, resolve } = Promise.withResolvers<Outcome>();
  const onPageHide = (event: Event) => event.isTrusted && resolve({ kind: 'gone' });
  addEventListener('pagehide', onPageHide);
  return Promise.race([outcome, hidden]).finally(() => removeEventListener('pagehide', onPageHide));
}
