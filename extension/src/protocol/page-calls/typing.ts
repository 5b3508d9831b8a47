import type { Point, TextEnd } from '../wire';

/** What to type, and where in the text. With neither `at` nor `replace`, at the caret. */
export interface TextEdit {
  text: string;
  at?: TextEnd;
  replace?: string;
}

/**
 * How a receiver takes text. `line`, `lines`, `rich` and `code` hold a text that can be read back. `hidden` is a field
 * that passes its input on, as a terminal's does, and `surface` is an element that only listens to keys.
 */
export type ReceiverKind = 'line' | 'lines' | 'rich' | 'code' | 'hidden' | 'surface';

/** The element that has been given the focus, with the text to replace selected. */
export interface Receiver {
  kind: ReceiverKind;
  ref: string;
  description: string;
  isSecret: boolean;
}

/** How a field's text compares with the expected one. Empty if they are equal. */
export interface EditCheck {
  mismatch?: string;
  note?: string;
  /** The page has added a selected completion to the text. */
  isCompleted?: boolean;
}

/** What the worker calls in order to type, repeat a key or drag by position. */
export interface TypingCalls {
  beginEdit(ref: string | undefined, edit: TextEdit): Promise<Receiver | { kind: 'frame'; ref: string }>;
  checkEdit(waits: boolean): Promise<EditCheck>;
  extendWatch(): void;
  insertParagraphs(ref: string, text: string): void;
  keysBlockedAt(): string | undefined;
  originOf(ref: string): Point;
}
