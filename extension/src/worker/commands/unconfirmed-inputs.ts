import { hashOf } from '../../common/hash';
import { CommandError } from '../../protocol/failure';
import { COMMAND_KINDS } from '../../protocol/rules';
import type { Call, Command, ErrorCode } from '../../protocol/wire';
import { pageById } from '../state/pages';
import { Stored } from '../state/stored';

/*
 * A client retries a call whose reply died with the relay, and the next relay knows nothing of it.
 * So an input that the relay had not confirmed as delivered when the connection ended is in doubt
 * here, and is not made again until its agent has looked at the page.
 */

interface Input {
  readonly pageId: string;
  /** Of the command, which can hold a typed value. It is short: a chance match costs no more than a look. */
  readonly hash: number;
}

interface Progress {
  readonly inputSent: boolean;
  readonly signal: { readonly aborted: boolean };
}

const INPUTS = ['input', 'view_input'];

/** The inputs in doubt, and those under way, which a worker that starts again doubts too. */
const inputs = new Stored<Input[]>('session', 'inputsInDoubt', []);
/** The inputs that the present connection may yet confirm. */
const awaited = new Map<Input, { readonly callId: number; readonly progress: Progress }>();

/** Throws if the call repeats an input in doubt, and otherwise remembers its input until it is confirmed. */
export function admitInput({ callId, agentId, command }: Call, progress: Progress): void {
  if (!('pageId' in command) || !command.pageId || !INPUTS.includes(COMMAND_KINDS[command.type])) return;
  // An upload's source is a new link in each call.
  const text = JSON.stringify({ ...command, agentId }, (field, value) => (field === 'source' ? undefined : value));
  const input = { pageId: command.pageId, hash: hashOf(text) };
  if (inputs.value.some((each) => !awaited.has(each) && each.pageId === input.pageId && each.hash === input.hash)) {
    throw new CommandError(
      'outcome_unknown',
      'Not sent again: the answer to an identical call was lost. The input may have taken effect: look with browser_snapshot before you repeat it.',
    );
  }
  forget(({ pageId }) => !pageById(pageId));
  awaited.set(input, { callId, progress });
  inputs.set([...inputs.value, input]);
}

/** From here on the relay knows what came of the input, so a dying worker leaves no doubt of it. */
export function noteAnswered(progress: Progress): void {
  const rest = inputs.value.filter((input) => awaited.get(input)?.progress !== progress);
  if (rest.length < inputs.value.length) inputs.set(rest);
}

export function confirmDelivery(callId: number): void {
  forget((input) => awaited.get(input)?.callId === callId);
}

/**
 * Returns what to run when the command is over, with its error if it failed. A look settles the inputs that
 * were over when it came. An open dialog is all that there is to see, so being told of one is a look too.
 */
export function clearingBy(command: Command): (failure?: ErrorCode) => void {
  if (!('pageId' in command) || COMMAND_KINDS[command.type] !== 'read') return () => {};
  const isOver = (input: Input) => awaited.get(input)?.progress.signal.aborted ?? true;
  const seen = all().filter((input) => input.pageId === command.pageId && isOver(input));
  return (failure) => {
    if (!failure || failure === 'dialog_open') forget((input) => seen.includes(input));
  };
}

/** For the end of a connection, once its calls are stopped. */
export function keepUnconfirmedInputs(): void {
  forget((input) => awaited.get(input)?.progress.inputSent === false);
  if (awaited.size > 0) inputs.set(all());
  awaited.clear();
}

function all(): Input[] {
  return [...new Set([...inputs.value, ...awaited.keys()])];
}

function forget(isSettled: (input: Input) => boolean): void {
  const settled = all().filter(isSettled);
  for (const input of settled) awaited.delete(input);
  const rest = inputs.value.filter((input) => !settled.includes(input));
  if (rest.length < inputs.value.length) inputs.set(rest);
}
