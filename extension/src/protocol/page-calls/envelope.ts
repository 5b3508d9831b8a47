import type { Failure } from '../wire';

/** A call from the worker to the engine in one document. Both directions travel as JSON text. */
export interface Request {
  name: string;
  /** Boxed, because JSON turns an `undefined` in an array into `null`. */
  args: { value?: unknown }[];
  /** The values to mask. A call that returns no text omits this, and the engine keeps its previous values. */
  vault?: ValuesToMask & { editedFields: string[] };
  /** A frozen page runs its queued calls when it thaws. After this wall-clock time they are dropped. */
  expiresAt: number;
}

export type Outcome =
  | { kind: 'returned'; value?: unknown }
  | { kind: 'failed'; failure: Failure }
  | { kind: 'threw'; message: string }
  | { kind: 'gone' };

export interface Reply {
  outcome: Outcome;
  /** Values found in the document's secret fields that the request did not list. */
  newSecrets: string[];
  refPrefix: string;
  /** The document's element count, excluding shadow roots. */
  elements: number;
}

/** What the engine leaves on the global of the extension's isolated world, which pages cannot see. */
interface Engine {
  /** The prefix of every ref in this document. The engine keeps the first prefix that the worker sends. */
  refPrefix?: string;
  answerAll(requests: string[]): Promise<string[]>;
}

declare global {
  var batonEngine: Engine | undefined;
}

/** The values whose echoes are masked. */
export interface ValuesToMask {
  secrets: string[];
  privates: string[];
}
