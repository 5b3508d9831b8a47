import type { Control, Message, Point, Spot, Traits, Wall } from '../wire';

/** A step's element, with the run's values filled in. */
export interface WantedControl {
  locators: string[];
  traits?: Traits;
  /** Set if a recipe input selects the element, by name or by row. A merely similar element must not match. */
  pickedBy?: 'name' | 'row';
  irreversible: boolean;
}

/** What an action is about to do with an element. */
export type ElementUse = 'press' | 'fill' | 'look' | 'extract' | 'type' | 'drag' | 'drop';

export interface FoundControl {
  ref: string;
  description: string;
  /** Whether pressing the element looks irreversible. */
  commits: boolean;
  /** The element as it is now, if the first locator did not find it. */
  mended?: Control;
  /** The link's URL, if the element is a link in a collapsed menu. */
  hiddenLink?: string;
}

/** A message on a page. Its id is its document's key, a colon, and its element's number. */
export interface PageMessage extends Message {
  id: string;
}

/** What the worker calls in order to learn and run recipes. */
export interface RecipeCalls {
  awaitPress(ref: string, key: string, isFill: boolean): 'left' | 'right';
  describeControl(use: ElementUse, ref?: string): Control | undefined;
  findControl(wanted: WantedControl, submits: boolean): FoundControl | undefined;
  hasMatch(locator: string): boolean;
  pageMessages(): PageMessage[];
  pointOf(ref: string, spot: Spot, scrolls: boolean): Point;
  siteFacts(): string[];
  spotOf(ref: string, point: Point): Spot;
  pageStatus(): {
    status: number;
    wall: Wall | undefined;
    main: string | undefined;
    offersSignIn: boolean;
    refusesField: boolean;
  };
  stopAwaitingPress(): boolean;
  takesLineBreaks(ref: string): boolean;
}
