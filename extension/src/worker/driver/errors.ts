import { CommandError } from '../../protocol/failure';

/** Whether a command failed because Chrome had let go of the tab. */
export function wasDetached(error: unknown): boolean {
  return (
    error instanceof Error &&
    !(error instanceof CommandError) &&
    /Detached while|not attached|different extension/i.test(error.message)
  );
}

/** Whether Chrome had let go before the command, which therefore never left the extension. */
export function wasNeverSent(error: unknown): boolean {
  return wasDetached(error) && !/Detached while/i.test(String(error));
}
