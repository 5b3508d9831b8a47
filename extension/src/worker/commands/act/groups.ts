import type { ActStep, Failure, Fill, PageCommand } from '../../../protocol/wire';

/** One command, and how many steps it carries out. */
export interface StepGroup {
  readonly command: PageCommand;
  readonly timeoutMs: number;
  readonly count: number;
}

/**
 * The first of the steps. Fills in a row become one command, so that the page settles once for all of them, and a
 * field that a later one undoes is noticed.
 */
export function firstGroupOf([first, ...rest]: readonly ActStep[]): StepGroup | undefined {
  if (!first) return undefined;
  let group: StepGroup = { ...first, count: 1 };
  for (const { command: next, timeoutMs } of rest) {
    const { command } = group;
    if (command.type !== 'fill' || next.type !== 'fill' || !mayJoin(command, next)) break;
    const joined = { ...next, fields: [...command.fields, ...next.fields] };
    group = { command: joined, timeoutMs: group.timeoutMs + timeoutMs, count: group.count + 1 };
  }
  return group;
}

/** A field that is filled twice must show its first value to the page. */
function mayJoin(first: Fill, next: Fill): boolean {
  return !first.submit && !next.fields.some(({ ref }) => first.fields.some((field) => field.ref === ref));
}

/** How many of a group's steps had been tried when it failed. A later field can undo an earlier one. */
export function stepsTriedBefore(failure: Failure, steps: readonly ActStep[]): number {
  const isSet = ({ command }: ActStep) =>
    command.type === 'fill' && command.fields.some(({ ref }) => failure.fieldsSet?.includes(ref));
  return Math.max(stepsDoneBefore(failure, steps), steps.findLastIndex(isSet)) + 1;
}

/** How many of a group's steps were done when it failed. If every field is set, the last step failed to submit. */
export function stepsDoneBefore({ fieldsSet = [] }: Failure, steps: readonly ActStep[]): number {
  const failed = steps.findIndex(
    ({ command }) => command.type !== 'fill' || command.fields.some(({ ref }) => !fieldsSet.includes(ref)),
  );
  return failed < 0 ? steps.length - 1 : failed;
}

/** The agent sent steps, and no form, so a count of the group's fields would mislead it. */
export function withoutFieldCount({ fieldsSet, message, ...failure }: Failure): Failure {
  return {
    ...failure,
    message: message.replace(/ \d+ of the \d+ fields are set\./, ''),
    ...(fieldsSet?.length && { fieldsSet }),
  };
}
