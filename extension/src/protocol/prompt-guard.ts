// What the worker and the prompt guard in a page's own world tell each other.

/** What a page needs of its new tab: nothing, to be its opener, or also to start it in the page's own origin. */
export type Needs = 'nothing' | 'opener' | 'origin';

export interface TabRequest {
  id: string;
  /** The name that the page gives the tab, or ''. */
  name: string;
  /** Whether the page knows that its earlier tab of that name is closed or out of its reach. */
  replacesTab: boolean;
  needs: Needs;
  /** Whether the page asked for a window of its own. */
  isPopup: boolean;
  isSandboxed: boolean;
}

/** The page opened a tab itself, Chrome blocked that, or the page took the tab that the worker made. */
export type TabOutcome = 'opened' | 'blocked' | 'adopted';

/** Sent as JSON in the `detail` of an event on `performance`. */
export type TabOrder =
  | { kind: 'release' | 'use up activation' | 'open windows' }
  | { kind: 'add frame'; id: string; url: string }
  | { kind: 'adopt'; id: string; name: string; viaBlank: boolean };

/** What a guarded document reports. `site` is its origin, and `at` the wall-clock time. */
export type GuardReport = { site: string; at: number } & (
  | { kind: 'print' | 'clipboard_read' | 'person' | 'passkey' | 'camera' }
  | { kind: 'copy'; text: string; length: number }
  | { kind: 'permission'; id: string; name: string; state: 'asked' | 'pending' | 'over' }
  | ({ kind: 'tab' } & TabRequest)
  | { kind: 'tab_over'; id: string; outcome: TabOutcome }
);

/**
 * Sent as the `detail` of an event on `performance`, whose listeners survive `document.open()`. After `for device` and
 * until `off`, all input counts as a device's.
 */
export type GuardOrder = 'on' | 'for device' | 'off' | 'acting' | 'idle' | 'is it on' | 'input';

/** Sent as the `detail` of an event on `performance`. A page that wants its prompt cancels 'unload'. */
export type LeaveOrder = 'unload' | 'stay';
