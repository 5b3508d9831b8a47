import type { ErrorCode, Failure } from './wire';

/** A failure that the agent is meant to read. Its message says what was seen and what to try. */
export class CommandError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Omit<Failure, 'code' | 'message'> = {},
  ) {
    super(message);
  }

  get failure(): Failure {
    return { code: this.code, message: this.message, ...this.details };
  }
}

export function isCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return error instanceof CommandError && codes.includes(error.code);
}
