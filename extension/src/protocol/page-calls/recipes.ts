import type { Control, Traits, Wall } from '../wire';

/** A step's element, with the run's values filled in. */
export interface WantedControl {
  locators: string[];
  traits?: Traits;
  /** An input picks it, by its own name or by its row. Another that is merely like it is the wrong one. */
  pickedBy?: 'name' | 'row';
  irreversible: boolean;
}

/** What an input is about to do with an element. */
export type ElementUse = 'press' | 'fill' | 'look';

export interface FoundControl {
  ref: string;
  description: string;
  /** Pressing it looks as if it could not be taken back. */
  commits: boolean;
  /** The element as it is now, if the first locator did not find it. */
  mended?: Control;
  /** Where it leads, if it is a link in a menu that is folded away. */
  hiddenLink?: string;
}

/** What the worker calls in order to learn and run recipes. */
export interface RecipeCalls {
  awaitPress(ref: string, key: string, isFill: boolean): 'left' | 'right';
  describeControl(use: ElementUse, ref?: string): Control | undefined;
  findControl(wanted: WantedControl, submits: boolean): FoundControl | undefined;
  hasMatch(locator: string): boolean;
  siteFacts(): string[];
  pageStatus(): {
    status: number;
    wall: Wall | undefined;
    main: string | undefined;
    offersSignIn: boolean;
    refusesField: boolean;
  };
  stopAwaitingPress(): boolean;
}
