import { CommandError } from '../../../protocol/failure';

/** A label that only starts with the value may be another thing, and a submitted form cannot be looked at first. */
export function refuseLongerLabel(label: string | undefined): void {
  if (label === undefined) return;
  throw new CommandError(
    'value_not_set',
    `No option has exactly that label, so nothing was submitted. If you mean ${JSON.stringify(label)}, give that.`,
  );
}
