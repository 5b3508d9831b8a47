import type { Direction, Point } from '../wire';

/** The point to aim at, or an obstacle, phrased as the rest of a sentence about the element. */
export type AimResult = AimPoint | { obstacle: string };

export interface AimPoint {
  point: Point;
  /** The target inside the element that is at the point, if the element has no point of its own. */
  innerTarget?: string;
}

export interface AimOptions {
  /** Counts from 0. Later attempts scroll the element to other places, since scrolling can show or hide bars. */
  attempt: number;
  mustBeEnabled: boolean;
  mustBeStill: boolean;
}

/** A file that a script of the page made and offered for download. */
export interface GeneratedFile {
  id: number;
  name: string;
  mediaType: string;
  size: number;
}

export interface PageDownloads {
  files: GeneratedFile[];
  links: number;
}

/** Where a key press would go in this document. */
export type Focus = { kind: 'frame'; ref: string } | KeyTarget;

export interface KeyTarget {
  kind: 'element';
  description: string;
  /** The field's text, which the worker checks for echoes of secrets. It is never sent to the relay. */
  text: string;
  isSingleLine: boolean;
  isSecret: boolean;
  documentHasSecrets: boolean;
}

/** `unread_canvas`: nothing was seen to change, but a canvas is in view whose pixels cannot be compared. */
export type VisualChange = 'svg' | 'canvas' | 'styles' | 'unread_canvas';

/** Whether a mouse press hit its element. `moved` is how far the press shifted it, which the release must follow. */
export type PressResult = { kind: 'hit'; moved?: Point } | { kind: 'missed'; obstacle: string } | { kind: 'unseen' };

export interface IdleReport {
  /** Why the browser refused to submit a form, if it did. */
  refusal?: string;
  downloads: PageDownloads;
  awaitsContent: boolean;
  /** How long a spinner that appeared during the action has been shown. */
  spinnerMs?: number;
  notice?: string;
}

/** What the worker calls in order to act on a document. */
export interface ActionCalls {
  aim(ref: string, options: AimOptions): AimResult;
  aimAndExpectPress(ref: string): AimPoint | undefined;
  aimAtFrame(frameRef: string, inner: Point, mayScroll: boolean): AimResult;
  announcedInput(): { multiple: boolean } | undefined;
  awaitsContent(): boolean;
  beginDrag(ref: string): void;
  beginWatch(channel: string): void;
  checkPointer(ref: string, point: Point): string | undefined;
  describeHit(ref: string): string;
  descriptionOf(ref: string): string;
  dropFile(ref: string): Promise<'taken' | 'refused' | 'unsure'>;
  dropPoint(ref: string, draggedRef: string | undefined): Point;
  expectChooserInput(channel: string): void;
  expectPress(ref: string, point: Point): string | undefined;
  fileInputOf(ref: string): { ref: string; multiple: boolean } | undefined;
  findFocus(movesFocus: boolean): Focus;
  focus(ref: string): void;
  setInputFiles(ref: string | undefined, readChannel: string | undefined): string | undefined;
  hasDragEndChanged(ref: string): boolean;
  suppressNextClick(): void;
  isInView(ref: string): boolean;
  checkPress(): PressResult;
  isSendingForm(): boolean;
  looksUnfinished(): boolean;
  nextFrame(): Promise<void>;
  postsToItself(): boolean;
  visualChange(): VisualChange | undefined;
  waitUntilIdle(afterResponse: boolean): Promise<IdleReport>;
  readGeneratedFile(id: number, start: number, end: number): Promise<string>;
  sawRelease(): boolean;
  scroll(ref: string | undefined, direction: Direction | undefined): string;
  scrollPosition(): string;
  stageFile(index: number, name: string, type: string, part: string, isFirst: boolean): void;
  takeDownloads(): Promise<PageDownloads>;
  wasDropAccepted(): boolean;
  elementAtPoint(point: Point): { ref: string; inner?: Point; disabled: boolean } | undefined;
  whyNoClick(): string | undefined;
  windowWidth(): number;
}
