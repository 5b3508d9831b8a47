import type { Span } from '../../common/secrets/spans';

/** A field's whole text, unmasked and with `\n` for line breaks, and its selection as offsets in that text. */
export interface TextModel {
  read(): { text: string; selection?: Span };
  /** Tries to select. Only `read` shows whether it worked. */
  select(span: Span): void;
}

export type Move = 'start' | 'end' | 'up' | 'down' | 'pageUp' | 'pageDown' | 'back' | 'forward';

/** A selection that can be read and moved only in the ways that a person can. */
export interface Cursor {
  selectedText(): string;
  move(to: Move, extendsSelection: boolean): void;
}
