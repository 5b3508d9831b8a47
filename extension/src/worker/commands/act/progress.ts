import { CommandError } from '../../../protocol/failure';
import { COMMAND_KINDS } from '../../../protocol/rules';
import type { Act, Command } from '../../../protocol/wire';
import { pageById } from '../../state/pages';
import { Stored } from '../../state/stored';
import { hashOfCommand } from '../unconfirmed-inputs';

/* Keeps a repeat of an act that was stopped part way from doing its first steps again. */

interface Progress {
  readonly pageId: string;
  readonly hash: number;
  readonly done: number;
  /** Why the step after those that are done cannot simply be run. */
  readonly obstacle?: 'step_begun' | 'other_input';
}

const unfinished = new Stored<Progress[]>('session', 'unfinishedActs', []);

/** How many of the steps an earlier call has done. Throws if it is unknown whether the rest can follow. */
export function stepsDoneEarlier(act: Act): number {
  const hash = hashOfCommand(act);
  const { done = 0, obstacle } = unfinished.value.find((each) => each.hash === hash) ?? {};
  if (!obstacle) return done;
  const cause = obstacle === 'step_begun' ? `sent input for step ${done + 1}` : 'the page has had other input since';
  throw new CommandError(
    'outcome_unknown',
    `Not sent again: an identical call did ${done} of these steps, and ${cause}. Look at the page, and send only the steps that are still needed. To start over, call browser_navigate first.`,
    { stepsDone: done },
  );
}

export function recordProgress(act: Act, done: number, isStepBegun: boolean): void {
  const hash = hashOfCommand(act);
  const hasSentInput = isStepBegun || act.steps.slice(0, done).some(({ command }) => isInput(command));
  const progress: Progress = { pageId: act.pageId, hash, done, obstacle: isStepBegun ? 'step_begun' : undefined };
  store([...unfinished.value.filter((each) => each.hash !== hash), ...(hasSentInput ? [progress] : [])]);
}

export function forgetProgress(act: Act): void {
  const hash = hashOfCommand(act);
  store(unfinished.value.filter((each) => each.hash !== hash));
}

/** Call when a command has sent input. Answering a dialog is how an agent lets the steps go on. */
export function noteInput(command: Command): void {
  if (!('pageId' in command) || !isInput(command) || command.type === 'handle_dialog') return;
  const isOvertaken = ({ pageId, hash }: Progress) => pageId === command.pageId && hash !== hashOfCommand(command);
  if (!unfinished.value.some(isOvertaken)) return;
  store(
    unfinished.value.flatMap((each) => {
      if (!isOvertaken(each)) return each;
      return command.type === 'navigate' ? [] : { ...each, obstacle: each.obstacle ?? 'other_input' };
    }),
  );
}

export function isInput({ type }: Command): boolean {
  return COMMAND_KINDS[type] === 'input' || COMMAND_KINDS[type] === 'recipe_step';
}

function store(all: Progress[]): void {
  if (all.length + unfinished.value.length > 0) unfinished.set(all.filter(({ pageId }) => pageById(pageId)));
}
