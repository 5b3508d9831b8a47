import type { Action, DocumentState, PageEvent, RecordedEvent, TabEvent } from '../../protocol/teaching';
import type { Control } from '../../protocol/wire';
import { type Demonstration, demonstrationOf } from './steps';

// Builds the events of a recording for tests.

export const SITE = 'shop.example.com';
export const urlOf = (path: string) => (path.startsWith('/') ? `https://${SITE}${path}` : path);

type Untimed<E> = E extends unknown ? Omit<E, 'at' | 'until'> : never;
export type Happening = Untimed<PageEvent | TabEvent> & { tabId?: number; afterMs?: number };

export function control(name: string, role = 'button'): Control {
  const traits = { tag: 'x', role, name, id: '', text: '', field: '', href: '', neighbours: [] };
  return { locators: [`[aria-label="${name}"]`], traits, secret: false, furniture: true, grave: false };
}

export function act(type: Action['type'], name: string, more: Partial<Action> = {}): Happening {
  return { kind: 'action', type, control: control(name, type === 'fill' ? 'textbox' : 'button'), value: '', ...more };
}

export function state(path: string, more: Partial<DocumentState> = {}, wall?: 'login'): Happening {
  const page = { url: urlOf(path), title: '', status: 200, wall, offersSignIn: false };
  return { kind: 'state', page, messages: [], changed: false, ...more };
}

export const load = (path: string, wall?: 'login'): Happening[] => [
  { kind: 'loaded', url: urlOf(path) },
  state(path, {}, wall),
];
export const open = (path: string, wall?: 'login'): Happening[] => [
  { kind: 'navigated', url: urlOf(path) },
  ...load(path, wall),
];
export const inTab = (tabId: number, ...all: Happening[]) => all.map((each) => ({ ...each, tabId }));

/** The events follow one another by 100 ms, unless they say otherwise. */
export function eventsOf(...happenings: (Happening | Happening[])[]): RecordedEvent[] {
  let at = 0;
  return happenings.flat().map(({ afterMs = 100, ...each }) => {
    at += afterMs;
    return { tabId: 1, frameId: 0, at, until: at, ...each };
  });
}

export const shown = (...happenings: (Happening | Happening[])[]): Demonstration =>
  demonstrationOf(SITE, eventsOf(...happenings));
