// Observes what a recipe's step causes, so that the relay can compare it with the recording.

import { noEffects } from '../../common/recipes/empty-entry';
import { sleep, withTimeout } from '../../common/timeout';
import type { Awaited, Effects, Message, PageCommand, Results } from '../../protocol/wire';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { onlyReads } from './field-actions';
import { entriesOf } from './journal';
import { takeNewMessages } from './messages';
import { awaitNetworkIdle, stopWatchingRequests, watchRequests } from './network-idle';

export type StepCommand = PageCommand extends infer C ? (C extends PageCommand ? Omit<C, 'pageId'> : never) : never;
/** A command that replies with the page. */
export type InputCommand = Exclude<StepCommand, { type: 'screenshot' | 'download' | 'save' | 'extract' | 'read_logs' }>;

/** How a step uses its page. `withPage` and `run` pass the same access checks as any tool. */
export interface StepContext {
  withPage<R>(work: (access: PageAccess) => Promise<R>): Promise<R>;
  run<C extends StepCommand>(command: C): Promise<Results[C['type']]>;
  hasSentInput(): boolean;
}

const MESSAGE_TIMEOUT_MS = 3000;
const DOWNLOAD_TIMEOUT_MS = 15_000;
const POLL_INTERVAL_MS = 100;

/** Runs a step's command, answers the dialog that it opens, and returns what the journal recorded of both. */
export async function runAndObserve(
  page: Page,
  context: StepContext,
  command: InputCommand,
  isIrreversible: boolean,
): Promise<Effects> {
  const earlier = (await entriesOf(page.id)).at(-1);
  if (isIrreversible) watchRequests(page);
  try {
    let view = await context.run(command);
    // The person's permission for an irreversible step covers its confirmation dialog.
    if (view.dialog?.type === 'confirm' && isIrreversible)
      view = await context.run({ type: 'handle_dialog', accept: true });
    const afterAlert =
      view.dialog?.type === 'alert' ? await context.run({ type: 'handle_dialog', accept: true }) : undefined;
    if (isIrreversible && view.settled === false) await context.withPage(awaitNetworkIdle);
    const entries = await entriesOf(page.id);
    const recorded = entries.slice(earlier ? entries.indexOf(earlier) + 1 : 0).flatMap(({ effects }) => effects ?? []);
    // The journal leaves out the answer to an alert, and what a busy page shows later.
    const isUnread = afterAlert !== undefined || view.settled === false;
    const messages = isUnread ? await context.withPage((access) => takeNewMessages(page, access)) : [];
    const late = {
      ...noEffects(),
      ...stopWatchingRequests(page.tabId),
      downloads: afterAlert?.downloads ?? [],
      messages,
    };
    return [...recorded, late].reduce(combined);
  } finally {
    stopWatchingRequests(page.tabId);
  }
}

function combined(a: Effects, b: Effects): Effects {
  return {
    changed: a.changed || b.changed,
    loaded: a.loaded || b.loaded,
    closed: a.closed || b.closed,
    wrote: a.wrote || b.wrote,
    rejectedWith: a.rejectedWith || b.rejectedWith,
    opened: [...a.opened, ...b.opened],
    downloads: [...a.downloads, ...b.downloads],
    messages: [...a.messages, ...b.messages],
  };
}

/** Gives the page some time for the message or the download that followed the step when it was recorded. */
export async function awaitEffects(
  page: Page,
  context: StepContext,
  effects: Effects,
  awaited?: Awaited,
): Promise<Effects> {
  const limit = performance.now() + MESSAGE_TIMEOUT_MS;
  const messages = [...effects.messages];
  // A status line such as "Saving…" announces another.
  const isPending = () => messages.every(({ tone, text }) => tone === 'status' && /(…|\.\.\.)$/.test(text));
  while (awaited?.message && isPending() && performance.now() < limit) {
    await sleep(POLL_INTERVAL_MS);
    messages.push(...(await context.withPage((access) => takeNewMessages(page, access))));
  }
  if (!awaited?.download || effects.downloads.length > 0 || messages.some(({ tone }) => tone === 'error')) {
    return { ...effects, messages };
  }
  const late = await withTimeout(context.run({ type: 'wait_for', download: true }), DOWNLOAD_TIMEOUT_MS);
  return { ...effects, messages, downloads: late?.downloads ?? [] };
}

/** The messages that came with the page's latest action or since. Reads and waits are no actions. */
export async function latestMessages(page: Page, access: PageAccess): Promise<Message[]> {
  const entries = await entriesOf(page.id);
  const start = entries.findLastIndex(
    (entry) => !onlyReads(entry) && entry.type !== 'wait_for' && entry.gesture !== 'wait_gone' && !entry.code,
  );
  const recorded = entries.slice(Math.max(start, 0)).flatMap(({ effects }) => effects?.messages ?? []);
  return [...recorded, ...(await takeNewMessages(page, access))];
}
