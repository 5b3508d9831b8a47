import { hashOf } from '../../common/hash';
import { CommandError } from '../../protocol/failure';
import { COMMAND_KINDS } from '../../protocol/rules';
import type { Call, Command, ErrorCode } from '../../protocol/wire';
import { pageById } from '../state/pages';
import { Stored } from '../state/stored';

/*
 * Prevents a retried call from repeating an input. A client retries when the relay dies before replying, and the
 * restarted relay has no record of the call. So an input whose result was not confirmed as delivered when the
 * connection ended is refused until the agent has read the page.
 */

interface Input {
  readonly pageId: string;
  /** A hash of the command, which can hold a typed value. It is short: a collision only costs the agent a read. */
  readonly hash: number;
}

interface Progress {
  readonly inputSent: boolean;
  readonly signal: { readonly aborted: boolean };
}

const INPUTS = ['input', 'view_input'];

/** Inputs with an unknown outcome, and running ones, whose outcome is unknown if the worker restarts. */
const inputs = new Stored<Input[]>('session', 'unconfirmedInputs', []);
/** The inputs that the current connection may still confirm. */
const awaitingConfirmation = new Map<Input, { readonly callId: number; readonly progress: Progress }>();

/** Throws if the call repeats an input with an unknown outcome. Otherwise tracks its input until it is confirmed. */
export function trackInput({ callId, command }: Call, progress: Progress): void {
  if (!('pageId' in command) || !command.pageId || !INPUTS.includes(COMMAND_KINDS[command.type])) return;
  const input = { pageId: command.pageId, hash: hashOfCommand(command) };
  if (
    inputs.value.some(
      (each) => !awaitingConfirmation.has(each) && each.pageId === input.pageId && each.hash === input.hash,
    )
  ) {
    throw new CommandError(
      'outcome_unknown',
      'Not sent again: the answer to an identical call was lost. The input may have taken effect: look with browser_snapshot before you repeat it.',
    );
  }
  forget(({ pageId }) => !pageById(pageId));
  awaitingConfirmation.set(input, { callId, progress });
  inputs.set([...inputs.value, input]);
}

/** Equal for identical calls. A file's source or sink is a new link in each call. */
export function hashOfCommand(command: Command): number {
  return hashOf(JSON.stringify(command, (field, value) => (/^(source|sink)$/.test(field) ? undefined : value)));
}

/** Removes an answered call's input from storage: the relay has the result, even if the worker then stops. */
export function removeStoredInput(progress: Progress): void {
  const rest = inputs.value.filter((input) => awaitingConfirmation.get(input)?.progress !== progress);
  if (rest.length < inputs.value.length) inputs.set(rest);
}

export function confirmDelivery(callId: number): void {
  forget((input) => awaitingConfirmation.get(input)?.callId === callId);
}

/**
 * Returns a function to call when the command ends, with its error code if any. A read clears the inputs that had
 * finished when it started. `dialog_open` counts as a read, since the dialog is all that can be seen.
 */
export function prepareClearOnRead(command: Command): (failure?: ErrorCode) => void {
  if (!('pageId' in command) || COMMAND_KINDS[command.type] !== 'read') return () => {};
  const isOver = (input: Input) => awaitingConfirmation.get(input)?.progress.signal.aborted ?? true;
  const finished = allInputs().filter((input) => input.pageId === command.pageId && isOver(input));
  return (failure) => {
    if (!failure || failure === 'dialog_open') forget((input) => finished.includes(input));
  };
}

/** Call when the connection ends, after its calls are stopped. */
export function keepUnconfirmedInputs(): void {
  forget((input) => awaitingConfirmation.get(input)?.progress.inputSent === false);
  if (awaitingConfirmation.size > 0) inputs.set(allInputs());
  awaitingConfirmation.clear();
}

function allInputs(): Input[] {
  return [...new Set([...inputs.value, ...awaitingConfirmation.keys()])];
}

function forget(isSettled: (input: Input) => boolean): void {
  const settled = allInputs().filter(isSettled);
  for (const input of settled) awaitingConfirmation.delete(input);
  const rest = inputs.value.filter((input) => !settled.includes(input));
  if (rest.length < inputs.value.length) inputs.set(rest);
}
