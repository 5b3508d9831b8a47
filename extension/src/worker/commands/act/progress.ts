import { isInput } from '../../../protocol/command-kinds';
import { CommandError } from '../../../protocol/failure';
import type { Act, Command } from '../../../protocol/wire';
import { pageById } from '../../state/pages';
import { Stored } from '../../state/stored';
import { hashOfCommand } from '../unconfirmed-inputs';

/* Keeps a repeat of an act that was stopped part way from doing its first steps again. */

/** Why the steps that are left cannot simply be run. */
const OBSTACLES = {
  step_begun: 'the next one may have sent input',
  warning: 'one of them may not have worked',
  other_input: 'the page has had other input since',
  other_document: 'the page has loaded again since',
};

export interface Progress {
  readonly done: number;
  readonly obstacle?: keyof typeof OBSTACLES;
  /** The document in which the steps stopped. Absent if the stop is one that another document may follow. */
  readonly documentId?: string;
}

const unfinished = new Stored<(Progress & { pageId: string; hash: number })[]>('session', 'unfinishedActs', []);

/** How many of the steps an earlier call has done. Throws if it is unknown whether the rest can follow. */
export async function stepsDoneEarlier(act: Act, currentDocument: () => Promise<string>): Promise<number> {
  const hash = hashOfCommand(act);
  const { done = 0, obstacle, documentId } = unfinished.value.find((each) => each.hash === hash) ?? {};
  const cause = obstacle ?? (documentId !== undefined && documentId !== (await currentDocument()) && 'other_document');
  if (!cause) return done;
  throw new CommandError(
    'outcome_unknown',
    `Not sent again: an identical call did ${done} of these steps, and ${OBSTACLES[cause]}. Look at the page, and send only the steps that are still needed. To start over, call browser_navigate first.`,
    { stepsDone: done },
  );
}

/** Steps that have sent no input are safe to repeat, and are not recorded. */
export function recordProgress(act: Act, progress: Progress): void {
  const hash = hashOfCommand(act);
  const hasSentInput =
    progress.obstacle === 'step_begun' || act.steps.slice(0, progress.done).some(({ command }) => isInput(command));
  const others = unfinished.value.filter((each) => each.hash !== hash);
  store(hasSentInput ? [...others, { ...progress, pageId: act.pageId, hash }] : others);
}

export function forgetProgress(act: Act): void {
  const hash = hashOfCommand(act);
  store(unfinished.value.filter((each) => each.hash !== hash));
}

/** Call when a command has sent input. Answering a dialog is how an agent lets the steps go on. */
export function noteInput(command: Command): void {
  if (!('pageId' in command) || !isInput(command) || command.type === 'handle_dialog') return;
  const isOvertaken = ({ pageId, hash }: { pageId: string; hash: number }) =>
    pageId === command.pageId && hash !== hashOfCommand(command);
  if (!unfinished.value.some(isOvertaken)) return;
  store(
    unfinished.value.flatMap((each) => {
      if (!isOvertaken(each)) return each;
      return command.type === 'navigate' ? [] : { ...each, obstacle: each.obstacle ?? ('other_input' as const) };
    }),
  );
}

function store(all: typeof unfinished.value): void {
  if (all.length + unfinished.value.length > 0) unfinished.set(all.filter(({ pageId }) => pageById(pageId)));
}
