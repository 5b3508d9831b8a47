import { pageById } from '../policy/pages';
import { CommandError } from '../protocol/failure';
import { hashOf } from '../protocol/hash';
import type { Call, Command, ErrorCode } from '../protocol/wire';
import { Stored } from '../storage/stored';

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

const INPUTS = /^(navigate|click|fill|press_key|hover|scroll|drag|handle_dialog|upload)$/;
const LOOKS = /^(snapshot|read|screenshot|wait_for)$/;

const unconfirmed = new Map<number, Input & { readonly progress: Progress }>();
const inDoubt = new Stored<Input[]>('session', 'inputsInDoubt', []);

/** Throws if the call repeats an input in doubt, and otherwise remembers its input until it is confirmed. */
export function admitInput({ callId, agentId, command }: Call, progress: Progress): void {
  if (!('pageId' in command) || !command.pageId || !INPUTS.test(command.type)) return;
  // An upload's source is a new link in each call.
  const hash = hashOf(JSON.stringify({ ...command, agentId, source: undefined }));
  if (inDoubt.value.some((input) => input.pageId === command.pageId && input.hash === hash)) {
    throw new CommandError(
      'outcome_unknown',
      'Not sent again: the answer to an identical call was lost. The input may have taken effect: look with browser_snapshot before you repeat it.',
    );
  }
  for (const [id, input] of unconfirmed) if (!pageById(input.pageId)) unconfirmed.delete(id);
  unconfirmed.set(callId, { pageId: command.pageId, hash, progress });
}

export function confirmDelivery(callId: number): void {
  unconfirmed.delete(callId);
}

/**
 * Returns what to run when the command is over, with its error if it failed. A look settles the inputs that
 * were over when it came. An open dialog is all that there is to see, so being told of one is a look too.
 */
export function settlingBy(command: Command): (failure?: ErrorCode) => void {
  if (!('pageId' in command) || !LOOKS.test(command.type)) return () => {};
  const isSeen = (input: Input) => input.pageId === command.pageId;
  const over = [...unconfirmed].filter(([, input]) => isSeen(input) && input.progress.signal.aborted);
  return (failure) => {
    if (failure && failure !== 'dialog_open') return;
    for (const [callId] of over) unconfirmed.delete(callId);
    if (inDoubt.value.some(isSeen)) inDoubt.set(inDoubt.value.filter((input) => !isSeen(input)));
  };
}

/** For the end of a connection, once its calls are stopped. */
export function doubtUnconfirmed(): void {
  const made = [...unconfirmed.values()].filter(({ progress }) => progress.inputSent);
  unconfirmed.clear();
  if (made.length === 0) return;
  const all = [...inDoubt.value, ...made.map(({ pageId, hash }) => ({ pageId, hash }))];
  inDoubt.set(all.filter(({ pageId }) => pageById(pageId)));
}
