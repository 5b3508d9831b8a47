// Runs in the extension's isolated world of a document, from the first call that needs it.

import { CommandError } from '../protocol/failure';
import type { Outcome, Reply, Request } from '../protocol/page-calls/envelope';
import { api } from './api';
import { beginCall, withinExpiry } from './expiry';
import { noteListenersFromNowOn } from './reading/listeners';
import { setKnownSecrets, takeNewSecrets } from './reading/masking';
import { setEditedFields } from './secrets/fields';

globalThis.batonEngine ??= { answer };

async function answer(text: string): Promise<string> {
  const request: Request = JSON.parse(text);
  noteListenersFromNowOn();
  if (request.vault) {
    setKnownSecrets(request.vault);
    setEditedFields(request.vault.editedFields);
  }
  const outcome = await untilHidden(run(request));
  const refPrefix = globalThis.batonEngine?.refPrefix ?? '';
  const elements = document.getElementsByTagName('*').length;
  return JSON.stringify({ outcome, newSecrets: takeNewSecrets(), refPrefix, elements } satisfies Reply);
}

async function run({ name, args, expiresAt }: Request): Promise<Outcome> {
  try {
    beginCall(expiresAt);
    const operation = api[name as keyof typeof api] as (...args: unknown[]) => unknown;
    return { kind: 'returned', value: await withinExpiry(() => operation(...args.map(({ value }) => value))) };
  } catch (error) {
    return error instanceof CommandError
      ? { kind: 'failed', failure: error.failure }
      : { kind: 'threw', message: String(error) };
  }
}

/** Whatever a call still waits for when its document is left will never come. */
function untilHidden(outcome: Promise<Outcome>): Promise<Outcome> {
  const { promise: hidden, resolve } = Promise.withResolvers<Outcome>();
  const leave = (event: Event) => event.isTrusted && resolve({ kind: 'gone' });
  addEventListener('pagehide', leave);
  return Promise.race([outcome, hidden]).finally(() => removeEventListener('pagehide', leave));
}
