import { CommandError } from '../../protocol/failure';
import type { Call, Command, Failure, Results, Withdraw } from '../../protocol/wire';
import { abandon, cancel } from '../handoff/endings';
import { receiveOffer } from '../handoff/offers';
import { reportedFailure } from '../policy/deadline';
import { connectionState, send, syncClock } from '../relay/connection';
import { refuseMask } from '../secrets/refuse-mask';
import { handoffById } from '../state/handoffs';
import { PageTooLarge } from '../state/page-sizes';
import { pageById } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { maskedByUrl } from '../state/vault';
import { currentUrl } from '../windows/page-summary';
import { closeOwnPage, listPages, openPage, prepareWindow, resumePage, usePage } from './browsing';
import { isNotified } from './notifications';
import { claimSite } from './page-queue';
import { useRecipe } from './recipes';
import { redact } from './redact';
import { report } from './report';
import { RunningCall } from './running';
import { awaitDeparture } from './shared-tabs';
import { admitInput, clearingBy, noteAnswered } from './unconfirmed-inputs';

/** A call that seems to have travelled for longer than this, or backwards, casts doubt on the clock. */
const PLAUSIBLE_TRANSIT_MS = 1_000;

/** Runs a call under its guards and answers it, once, whatever happens. */
export async function dispatch(frame: Call): Promise<void> {
  const { callId, command, sentAt } = frame;
  const connection = connectionState();
  const call = new RunningCall(frame);
  let clearUnconfirmed: ReturnType<typeof clearingBy> | undefined;
  const outcome = await attempt(call, async () => {
    // An offer is state and no input. One that is dropped for being late would never come again.
    if (command.type === 'offer') return run(call, command);
    if (Math.abs(relayNow() - sentAt) > PLAUSIBLE_TRANSIT_MS) await syncClock();
    call.start();
    admitInput(frame, call);
    clearUnconfirmed = clearingBy(command);
    const result = await call.race(run(call, command).finally(() => awaitDeparture(call.claim.pageId)));
    // A hold that began while the page was being read takes the reading with it.
    call.recheck();
    call.signal.throwIfAborted();
    return result;
  });
  clearUnconfirmed?.(outcome.type === 'failed' ? outcome.failure.code : undefined);
  call.finish();
  noteAnswered(call);

  const page = pageById(call.claim.pageId);
  // A view names its own URL, and need not wait for Chrome to tell it.
  const isView = outcome.type === 'succeeded' && Object.hasOwn(outcome.result ?? {}, 'url');
  const [maskedAt, pageUrl] = await Promise.all([maskedByUrl(), page && !isView ? currentUrl(page) : '', report()]);
  // Call ids mean nothing to another connection.
  if (connectionState() === connection) send({ callId, ...redact(outcome, maskedAt, pageUrl) });
}

async function run(call: RunningCall, command: Command): Promise<Results[Command['type']]> {
  refuseMask(command);
  switch (command.type) {
    case 'ask_consent':
      call.require({ drives: true });
      await claimSite(call, undefined, command.origin);
      return {};
    case 'open':
      return openPage(call, command);
    case 'list_pages':
      return listPages(call.claim.agentId);
    case 'close':
      await closeOwnPage(call, command);
      return {};
    case 'prepare':
      return prepareWindow(call, command);
    case 'resume':
      return resumePage(call, command);
    case 'offer':
      await receiveOffer(command.handoff);
      return { notified: await isNotified(command.handoff.id) };
    case 'withdraw':
      await withdraw(command);
      return {};
    case 'read_journal':
    case 'mark_saved':
    case 'read_journals':
    case 'take_step':
    case 'review':
      return useRecipe(call, command);
    default:
      return usePage(call, command);
  }
}

async function withdraw({ handoffId, move }: Withdraw): Promise<void> {
  if (move !== 'cancel' && move !== 'close') {
    throw new CommandError('invalid_argument', 'The relay can only cancel or close a handoff.');
  }
  const handoff = handoffById(handoffId);
  if (handoff) await (move === 'cancel' ? cancel(handoff) : abandon(handoff, move));
}

async function attempt(call: RunningCall, work: () => Promise<unknown>) {
  try {
    return { type: 'succeeded', result: await work() } as const;
  } catch (error) {
    call.recheck();
    return { type: 'failed', failure: failureOf(call.signal.aborted ? call.signal.reason : error, call) } as const;
  }
}

function failureOf(error: unknown, call: RunningCall): Failure {
  if (!(error instanceof CommandError)) console.error(error);
  const failure: Failure =
    error instanceof CommandError
      ? error.failure
      : { code: 'internal_error', message: "Baton's extension met a fault of its own; its console has the details." };
  const wasCutShort = call.signal.aborted || error instanceof PageTooLarge;
  return reportedFailure(failure, { inputSent: call.inputSent, wasCutShort });
}
