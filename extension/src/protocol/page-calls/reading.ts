import type { Wall } from '../wire';
import type { PageMessage } from './recipes';

/** A rectangle in CSS pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where an iframe's content is drawn in its parent's viewport, and how much a transform has scaled it. */
export interface FrameBox extends Box {
  scale: number;
}

/** One node of a page's outline. All its text is masked. */
export interface Line {
  depth: number;
  role: string;
  name?: string;
  states?: string[];
  ref?: string;
  /** A field's value, or the text that the node starts with. */
  value?: string;
  inView?: boolean;
  /** Part of an open modal dialog. Such lines come first. */
  modal?: boolean;
  /** The same number on siblings that share a small box without a role, such as a product's card. */
  card?: number;
  /** The item of a long list that the line belongs to. One line with the role `unread` stands for a whole item. */
  item?: ListItem;
}

export interface ListItem {
  id: string;
  /** Rises when the item's markup or the values of its fields change. */
  revision: number;
}

/**
 * `brief` shortens long names, values and lists of options, and `full` spreads them over more lines. `partial` is
 * `brief`, but leaves the items of long lists unread that the first reply has no room for.
 */
export type Detail = 'partial' | 'brief' | 'full';

export type Query =
  | { kind: 'css'; selector: string }
  | { kind: 'role'; role: string; name?: string }
  | { kind: 'text'; text: string; exact: boolean };

/** What a screenshot must not show of one document. */
export interface Covers {
  /** In the document's viewport. */
  boxes: Box[];
  iframes: { ref: string; frame: FrameBox }[];
  /** On the page. */
  viewport: Box;
  page: Box;
  windowWidth: number;
}

/** Whether a document's secrets were covered whenever it was printed. A frame that is not shown is not printed. */
export type PrintCovering = 'covered' | 'not printed' | 'failed';

export interface TextSearch {
  /** The line that has the text, with its element. It is cut from the page's masked text. */
  match?: string;
  /** Without a match: the ref of a field or editor that holds the text but was skipped. */
  editable?: string;
  /** Without a match: a line in which a mask may hide part of the text. */
  masked?: string;
  /** Without a match: whether any of the text is masked. Masked text is not searched. */
  hasMask?: boolean;
}

/** A frame's position in the frame tree, as reported by its own document. */
export interface FramePlace {
  documentId: string;
  origin: string;
  /** From the top down, each frame's index in its parent's `frames`; -1 for one in a shadow root. */
  path: number[];
}

export interface IframeSurvey {
  /** By document id: the iframe and the true origin of each child whose place is known. */
  iframes: Record<string, { ref: string; origin: string; isShown: boolean }>;
  hasBlobs: boolean;
}

export interface Markdown {
  text: string;
  /** Each marker occurs once in the text, where the frame's own Markdown belongs. */
  iframes: { ref: string; marker: string }[];
}

export interface Matches {
  /** Lower is closer. Among a page's documents only the closest matches count. */
  rank: number;
  count: number;
  candidates: { ref: string; line: string }[];
  /** Near misses, when nothing matches. */
  similar: string[];
  /** When nothing matches, the elements in which a mask may hide part of the query's words. */
  masked: string[];
}

export interface UrlAndTitle {
  url: string;
  title: string;
}

export interface Outline extends UrlAndTitle {
  lines: Line[];
  /** The ids of the items of long lists that have no line, although they are drawn. */
  blankItems: string[];
  focus?: string;
  wall?: Wall;
  /** Of the document's viewport, in square pixels. */
  area: number;
  /** Present if they were asked for. */
  messages?: PageMessage[];
}

/** What the worker calls in order to read a document. */
export interface ReadingCalls {
  beginPrintCovers(openIframes: string[]): void;
  boxOf(ref: string): { box: Box; isCut: boolean; frame: FrameBox };
  coverSecrets(openIframes: string[]): Covers;
  dropCovers(): void;
  endPrintCovers(): PrintCovering;
  findText(text: string, ref?: string): TextSearch;
  urlAndTitle(): UrlAndTitle;
  lineIfVisible(ref: string): string | undefined;
  markdown(ref?: string, withLinks?: boolean): Markdown;
  match(query: Query, maxCandidates: number): Matches;
  outline(detail: Detail, ref?: string, withMessages?: boolean): Outline;
  pageBox(): Box;
  paneWithHiddenContent(ref?: string): string | undefined;
  refsWithin(ref: string, refs: string[]): string[];
  refStatus(ref: string): 'present' | 'removed' | 'foreign';
  surveyIframes(places: FramePlace[]): IframeSurvey;
  uncoverSecrets(openIframes: string[]): Covers;
}
