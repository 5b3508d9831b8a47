import { CommandError } from '../../../protocol/failure';

/** Refuses a prefix match when submitting: it may be the wrong option, and the agent could not check it first. */
export function refuseLongerLabel(label: string | undefined): void {
  if (label === undefined) return;
  throw new CommandError(
    'value_not_set',
    `No option has exactly that label, so nothing was submitted. If you mean ${JSON.stringify(label)}, give that.`,
  );
}
