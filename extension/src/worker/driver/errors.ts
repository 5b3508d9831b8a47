import { CommandError } from '../../protocol/failure';

/** Whether a command failed because the debugger was detached. */
export function wasDetached(error: unknown): boolean {
  return (
    error instanceof Error &&
    !(error instanceof CommandError) &&
    /Detached while|not attached|different extension/i.test(error.message)
  );
}

/** Whether the debugger was detached before the command, which therefore was never sent. */
export function wasNeverSent(error: unknown): boolean {
  return wasDetached(error) && !/Detached while/i.test(String(error));
}
