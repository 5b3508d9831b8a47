// The calls into a document that a device shows. Boxes are in CSS pixels of the document's own viewport.

import type { Field, Probe, TextRange } from '../device-messages';
import type { Box } from './reading';

export interface Survey {
  /** This frame's index among its parent's frames, or -1 inside a shadow root. */
  index: number;
  /** The size of the document's window. */
  size: { width: number; height: number };
  /** The part of the document's viewport that is drawn. */
  viewport: Box;
  fields: Field[];
  /** The visible frames. `matrix` maps a frame's viewport to this document's. */
  frames: { index: number; width: number; height: number; matrix: number[] }[];
}

export interface FileContent {
  name: string;
  mediaType: string;
  base64: string;
}

export interface DeviceApi {
  survey(): Survey;
  /** Undefined if the pointer is not in this document. */
  probe(): Probe | undefined;
  /** Each of these returns false if the field is gone or cannot be used. */
  focus(fieldId: string): boolean;
  moveCaretToEnd(fieldId: string): boolean;
  selectAll(fieldId: string): boolean;
  selectRange(fieldId: string, range: TextRange): boolean;
  choose(fieldId: string, values: string[]): boolean;
  /** Without a field, the files go to the input that `describeChooser` found. */
  giveFiles(fieldId: string | null, files: FileContent[]): boolean;
  /** Starts to listen for the event by which the debugger points at a file chooser's input. */
  expectChooser(channel: string): boolean;
  describeChooser(): { accept: string; capture?: string; multiple: boolean; origin: string } | undefined;
  leaveField(): boolean;
  /** Scrolls to the element that the person is most likely asked to use. */
  reveal(): boolean;
  /** While locked, the document ignores the pointer and the keyboard. */
  setLocked(isLocked: boolean): boolean;
  stop(): boolean;
}
