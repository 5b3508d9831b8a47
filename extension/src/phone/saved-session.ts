import type { FromDevice } from '../protocol/device-messages';

/**
 * What lets a reloaded page resume. It is in the tab's session storage, and is useless a few minutes after its last
 * use.
 */
export interface SavedSession {
  id: string;
  secret: string;
  /** A press of Done or I can't that the extension has not confirmed. */
  finish?: Extract<FromDevice, { type: 'finish' }>;
  /** Whether this page was left or reloaded before the extension had confirmed every input. */
  mayHaveLostInput?: boolean;
}

const key = () => `baton ${location.pathname}${location.hash}`;

export function loadSession(): SavedSession | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key()) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

export function saveSession(session: SavedSession | undefined): void {
  try {
    if (session) sessionStorage.setItem(key(), JSON.stringify(session));
    else sessionStorage.removeItem(key());
  } catch {
    // With storage turned off, a reload asks for the passkey again.
  }
}
