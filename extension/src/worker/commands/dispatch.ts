import { CommandError } from '../../protocol/failure';
import type { Call, Command, Failure, Results, Withdraw } from '../../protocol/wire';
import { cancel, endUnopened } from '../handoff/endings';
import { receiveOffer } from '../handoff/offers';
import { reportedFailure } from '../policy/deadline';
import { connectionState, send, syncClock } from '../relay/connection';
import { refuseMask } from '../secrets/refuse-mask';
import { handoffById } from '../state/handoffs';
import { PageTooLarge } from '../state/page-sizes';
import { pageById } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { valuesToMaskByUrl } from '../state/vault';
import { currentUrl } from '../windows/page-summary';
import { noteInput } from './act/progress';
import { runAct } from './act/run';
import { closeOwnPage, listPages, openPage, preparePage, resumePage, runPageCommand } from './browsing';
import { isNotified } from './notifications';
import { requireSiteGrant } from './page-queue';
import { runRecipeCommand } from './recipes';
import { redact } from './redact';
import { reportChanges } from './report';
import { RunningCall } from './running';
import { awaitSiteChange } from './shared-tabs';
import { prepareClearOnRead, removeStoredInput, trackInput } from './unconfirmed-inputs';

/** If a call's transit time seems longer than this, in either direction, the clock is synchronized again. */
const PLAUSIBLE_TRANSIT_MS = 1_000;

/** Runs a call from the relay with its access checks, and sends exactly one answer. */
export async function dispatch(frame: Call): Promise<void> {
  const { callId, command, sentAt } = frame;
  const connection = connectionState();
  const call = new RunningCall(frame);
  let clearUnconfirmed: ReturnType<typeof prepareClearOnRead> | undefined;
  const outcome = await captureOutcome(call, async () => {
    // An offer sends no input, so it has no deadline: the relay would not resend one that was dropped as late.
    if (command.type === 'offer') return run(call, command);
    if (Math.abs(relayNow() - sentAt) > PLAUSIBLE_TRANSIT_MS) await syncClock();
    call.start();
    trackInput(frame, call);
    clearUnconfirmed = prepareClearOnRead(command);
    const result = await call.race(run(call, command).finally(() => awaitSiteChange(call.scope.pageId)));
    // Discards the result if a hold began while the page was being read.
    call.recheck();
    call.signal.throwIfAborted();
    return result;
  });
  clearUnconfirmed?.(outcome.type === 'failed' ? outcome.failure.code : undefined);
  call.finish();
  if (call.inputSent) noteInput(command);

  const page = pageById(call.scope.pageId);
  // A view has its own URL, which saves asking Chrome.
  const isView = outcome.type === 'succeeded' && Object.hasOwn(outcome.result ?? {}, 'url');
  const [valuesToMaskAt, pageUrl] = await Promise.all([
    valuesToMaskByUrl(),
    page && !isView ? currentUrl(page) : '',
    reportChanges(),
  ]);
  // Call ids mean nothing to another connection.
  if (connectionState() === connection) send({ callId, ...redact(outcome, valuesToMaskAt, pageUrl) });
  removeStoredInput(call);
}

async function run(call: RunningCall, command: Command): Promise<Results[Command['type']]> {
  refuseMask(command);
  switch (command.type) {
    case 'ask_consent':
      call.require({ usesBrowser: true });
      await requireSiteGrant(call, undefined, command.origin);
      return {};
    case 'open':
      return openPage(call, command);
    case 'list_pages':
      return listPages(call.scope.agentId);
    case 'close':
      await closeOwnPage(call, command);
      return {};
    case 'prepare':
      return preparePage(call, command);
    case 'resume':
      return resumePage(call, command);
    case 'offer':
      await receiveOffer(command.handoff);
      return { notified: await isNotified(command.handoff.id) };
    case 'withdraw':
      await withdraw(command);
      return {};
    case 'act':
      return runAct(call, command);
    case 'read_journal':
    case 'mark_saved':
    case 'read_journals':
    case 'take_step':
    case 'review':
      return runRecipeCommand(call, command);
    default:
      return runPageCommand(call, command);
  }
}

async function withdraw({ handoffId, move }: Withdraw): Promise<void> {
  if (move !== 'cancel' && move !== 'close') {
    throw new CommandError('invalid_argument', 'The relay can only cancel or close a handoff.');
  }
  const handoff = handoffById(handoffId);
  if (handoff) await (move === 'cancel' ? cancel(handoff) : endUnopened(handoff, move));
}

async function captureOutcome(call: RunningCall, work: () => Promise<unknown>) {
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
  const { inputSent } = call.steps ?? call;
  return { ...reportedFailure(failure, { inputSent, wasCutShort }), ...(call.steps && { stepsDone: call.steps.done }) };
}
