/** The wanted day if the calendar shows it, otherwise the button that moves a month towards it. */
export type CalendarStep =
  { kind: 'day'; ref: string; isDisabled: boolean } | { kind: 'turn'; ref?: string; monthsAway: number };

export interface Option {
  ref: string;
  label: string;
  /** Whether the option is already selected. Set only where another click might deselect it. */
  isChosen: boolean;
  /** Whether the option matches the wanted label exactly, not just by its start. */
  isExact: boolean;
}

/** What a control's list shows at present. */
export interface ListState {
  option?: Option;
  labels: string[];
  isOpen: boolean;
  isLoading: boolean;
  /** The ref of a separate filter field that appeared with the list. */
  filter?: string;
}

/** A control, and the values that reading it back must find. */
export interface Expectation {
  ref: string;
  values: string[];
  as?: 'choice' | 'date' | 'words' | 'text';
}

/** How a control is set. A plan to type has already given its field the focus. */
export type FillPlan = {
  isSecret: boolean;
  isOneTimeCode: boolean;
  maySuggest: boolean;
  expected: Expectation[];
  notes?: string[];
  /** The label of a choice that only starts with the given value. */
  longerLabel?: string;
} & (
  | { kind: 'text'; ref: string; text: string; typing: Typing }
  | { kind: 'parts'; parts: Part[] }
  | { kind: 'native' | 'range'; ref: string }
  | { kind: 'clicks'; toggles: Toggle[] }
  | { kind: 'choice'; ref: string; isEditable: boolean }
  | { kind: 'date'; ref: string; iso: string; formats: string[] }
  | { kind: 'slider'; ref: string; value: number | string }
);

export interface ReadBackResult {
  /** An error message that says what the first control without its expected value holds instead. */
  mismatch?: string;
  /** The page removed a control without replacing it, so there is nothing to read. */
  isGone: boolean;
  /** The page autocompleted the text with a selected suffix, which Backspace removes. */
  isCompleted?: boolean;
}

export type KeyPair = [up: string, down: string];

export interface SliderState {
  /** An empty control has none. */
  number?: number;
  /** The value as it is shown, such as "Large". */
  text: string;
  /** Differs between any two steps. */
  position: string;
  hasFocus: boolean;
}

/** The result of the most recently planned submission. */
export interface Submission {
  wasSubmitted: boolean;
  /** Describes the text with which the page replaced the field's value. */
  replacement?: string;
  wasBlocked: boolean;
  /** Whether the field is still shown with the same value, and its form does not answer in another tab or frame. */
  hadNoEffect?: boolean;
}

export interface ToggleState {
  state: string;
  /** What to click to change it. */
  switchRef: string;
}

export interface Toggle extends ToggleState {
  ref: string;
  wanted: string;
}

export interface Typing {
  /**
   * How to enter the text. An `editor` keeps its own selection, and a `code` editor also indents and closes brackets. A
   * `mask` is often driven by key events, and nearly all masks take digits. List filters need key events too, and get
   * `keys`. `paced` waits after each key. A `forwarding` text area is hidden and passes its keys to a terminal or
   * canvas.
   */
  method: 'field' | 'keys' | 'mask' | 'paced' | 'editor' | 'code' | 'forwarding';
  isEmpty: boolean;
}

/** What the worker calls in order to fill a field. */
export interface FillCalls {
  awaitPasted(ref: string): Promise<void>;
  beginChoosing(ref: string): string[];
  beginSliding(ref: string): { pairs: KeyPair[]; state: SliderState };
  beginTyping(ref: string, text: string): Typing;
  checkEach(fields: { expected: Expectation[]; mayBeConsumed: boolean }[]): { mismatch?: string; notes: string[] }[];
  chipLabels(ref: string): string[];
  copySelection(ref: string): void;
  expectEscape(ref: string): void;
  firstMismatch(expected: Expectation[], mayBeConsumed: boolean): string | undefined;
  hasCompletion(ref: string, text: string): boolean;
  hasFocus(ref: string): boolean;
  insertLines(ref: string, text: string): void;
  isLeftOpen(ref: string): boolean;
  isReadWhole(ref: string): boolean;
  keepsFreeText(ref: string, text: string): boolean;
  keepsKeys(): boolean;
  leaveField(): Promise<void>;
  reactsToFill(ref: string): Promise<boolean>;
  remainingLength(ref: string): number;
  describeOptions(labels: string[], wasFiltered?: boolean): string;
  nextCalendarStep(ref: string, iso: string): CalendarStep | undefined;
  readList(ref: string, label: string): ListState;
  recordChoice(ref: string, wanted: string, option: Option, offered: string[]): void;
  recordShownElements(): void;
  openerOf(ref: string): string;
  pasteInto(ref: string, text: string): Promise<boolean>;
  planFill(named: string, values: string[], submits: boolean): Promise<FillPlan>;
  planSubmit(ref: string, avoidsEnter: boolean): { button?: string; note?: string };
  readBack(expected: Expectation[], commits: boolean): Promise<ReadBackResult>;
  highlightedSuggestion(ref: string): string | undefined;
  searchList(ref: string, label: string): Promise<Option | undefined>;
  setNative(ref: string, values: string[]): void;
  setOneStepAway(ref: string, value: string): Promise<'ArrowUp' | 'ArrowDown' | undefined>;
  showsAnOption(ref: string): boolean;
  sliderState(ref: string, position: string): Promise<SliderState>;
  unwantedChoice(ref: string, labels: string[]): { ref?: string; state: string } | undefined;
  readSubmission(): Submission;
  toggleState(ref: string, from?: string): Promise<ToggleState | undefined>;
  wasInputReordered(): boolean;
  wasInputConsumed(): boolean;
}

export interface Part {
  ref: string;
  text: string;
  mustBeEmptied?: boolean;
}
