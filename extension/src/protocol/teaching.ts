import * as v from 'valibot';
import { ActionType, Control, Gesture, Tone, Wall } from './wire';

// What a recorded page tells the worker while the person teaches a task, and what the worker keeps of it.

const Action = v.object({
  kind: v.literal('action'),
  at: v.number(),
  /** When the person last typed in the field. For any other action it equals `at`. */
  until: v.number(),
  type: ActionType,
  gesture: v.optional(Gesture),
  control: v.optional(Control),
  value: v.string(),
  /**
   * `sign_in`, `secret`: only the person can do it, so it has no value. `focus`: a click into a field. `plain`: a click
   * on something that does not look clickable.
   */
  note: v.optional(v.picklist(['sign_in', 'secret', 'focus', 'plain'])),
});
export type Action = v.InferOutput<typeof Action>;

const DocumentState = v.object({
  kind: v.literal('state'),
  at: v.number(),
  /** Only of a tab's top document. */
  page: v.optional(
    v.object({
      url: v.string(),
      title: v.string(),
      status: v.number(),
      wall: v.optional(Wall),
      offersSignIn: v.boolean(),
    }),
  ),
  messages: v.array(v.object({ id: v.string(), tone: Tone, text: v.string() })),
  /** Whether the document changed since the last action in it. */
  changed: v.boolean(),
});
export type DocumentState = v.InferOutput<typeof DocumentState>;

const PageEvent = v.variant('kind', [Action, DocumentState, v.object({ kind: v.literal('download'), at: v.number() })]);
export type PageEvent = v.InferOutput<typeof PageEvent>;

/** Identifies a secret or a user name in a text, without containing it. */
const Digest = v.object({ length: v.number(), hash: v.number() });
export type Digest = v.InferOutput<typeof Digest>;

export const RecorderReport = v.object({
  type: v.literal('recorded'),
  events: v.array(PageEvent),
  digests: v.array(Digest),
});
export type RecorderReport = v.InferOutput<typeof RecorderReport>;

/** `is_recorded` is answered with whether the sender's tab is recorded. The others are the mark's buttons. */
export const RecorderRequest = v.object({ type: v.picklist(['is_recorded', 'finish_teaching', 'discard_teaching']) });
export type RecorderRequest = v.InferOutput<typeof RecorderRequest>;

/** What the browser itself saw in a tab. */
export type TabEvent = { at: number } & (
  | { kind: 'loaded'; url: string }
  /** The address that a link or a form asked for, before any redirect. */
  | { kind: 'requested'; url: string }
  | { kind: 'navigated'; url: string }
  | { kind: 'returned'; url: string }
  /** `path` is a hash of the request's path. */
  | { kind: 'wrote'; path: number }
  | { kind: 'rejected'; status: number }
  | { kind: 'opened'; openerId: number }
  | { kind: 'closed' }
);

export type RecordedEvent = (PageEvent | TabEvent) & { tabId: number; frameId: number };

export interface Recording {
  id: string;
  /** The open tabs that are recorded. It is empty once the person has finished. */
  tabIds: number[];
  /** The site on which it began. */
  site: string;
  events: RecordedEvent[];
  digests: Digest[];
  /** Whether it was finished for the person, because it reached its size limit. */
  isFull: boolean;
  /** Whether a page unloaded while the worker was restarting, so that its last actions may be lost. */
  mayHaveGap: boolean;
}

/** A step as the review page lists it. */
export interface ReviewStep {
  text: string;
  /** Why it can never be part of the recipe. */
  leftOutBecause?: string;
  isStart: boolean;
  isForPerson: boolean;
  changesSite: boolean;
  /** What the person entered, and a name for it. A file, or a text with a secret in it, cannot be kept. */
  entered?: { value: string; name: string; canBeKept: boolean };
  /** The texts by which the step may pick a different element on each run. */
  pickedBy: string[];
}

/** The person's decision on one step. `varies` is its typed value or one of its `pickedBy` texts. */
export interface StepChoice {
  isDropped: boolean;
  varies?: { name: string; value: string };
}

export interface ReviewChoices {
  task: string;
  steps: StepChoice[];
  returnsText: boolean;
}

export type TeachView =
  | { state: 'none' | 'recording' }
  | { state: 'review'; id: string; site: string; steps: ReviewStep[]; isFull: boolean; mayHaveGap: boolean }
  | { state: 'saved'; title: string; steps: string[]; warnings: string[] };
