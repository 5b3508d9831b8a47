import type { Failure } from '../wire';

/** A call from the worker to the engine in one document. Both directions travel as JSON text. */
export interface Request {
  name: string;
  /** Boxed, because JSON turns an `undefined` in an array into `null`. */
  args: { value?: unknown }[];
  /** What to mask. A call that tells nothing leaves it out, and the engine keeps what it had. */
  vault?: Masked & { editedFields: string[] };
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
  /** Values met in the document's secret fields that the request did not list. */
  newSecrets: string[];
  refPrefix: string;
  /** How many the document has, without those in shadow roots. */
  elements: number;
}

/** What the engine leaves on the global of the extension's isolated world, which pages cannot see. */
interface Engine {
  /** Starts each ref of this document. The first one that the worker offers stays. */
  refPrefix?: string;
  answer(request: string): Promise<string>;
}

declare global {
  var batonEngine: Engine | undefined;
}

/** The values whose echoes are masked. */
export interface Masked {
  secrets: string[];
  privates: string[];
}
