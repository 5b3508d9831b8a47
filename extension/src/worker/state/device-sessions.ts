import { randomSecret } from '../../common/devices/bytes';
import type { Outcome, Request } from '../../protocol/device-messages';
import { randomId } from './ids';
import { relayNow } from './relay-clock';
import { Stored } from './stored';

/** How long a device may stay away, and then resume without its passkey. */
const RESUME_TIMEOUT_MS = 3 * 60_000;
/** A session's expiry is stored at most this often. */
const EXTEND_INTERVAL_MS = 5_000;
/** Storing runs every listener of the state, which would hold up the picture that answers the edit. */
const EDIT_STORE_DELAY_MS = 50;

/** The one request that a session may see and answer, with its words for after it has ended. */
export type SessionSubject = ({ kind: 'handoff' | 'consent'; id: string } & Request) | { kind: 'browser' };

/** What one answer of a passkey allows. It outlasts a channel and the worker, but not the browser. */
export interface DeviceSession {
  readonly id: string;
  readonly secret: string;
  readonly deviceId: string;
  readonly subject: SessionSubject;
  expiresAt: number;
  /** The tabs that the view has known, and the one that it shows. */
  knownTabIds?: number[];
  shownTabId?: number;
  /** The number of the last edit that has reached the page. */
  lastEdit?: number;
  /** The answer that this session gave, for a device that has not heard the confirmation. */
  outcome?: Outcome;
}

const sessions = new Stored<DeviceSession[]>('session', 'deviceSessions', []);

export function allSessions(): readonly DeviceSession[] {
  return sessions.value;
}

export function sessionById(id: string | undefined): DeviceSession | undefined {
  return sessions.value.find((session) => session.id === id);
}

export function startSession(deviceId: string, subject: SessionSubject): DeviceSession {
  const expiresAt = relayNow() + RESUME_TIMEOUT_MS;
  const session = { id: randomId('s', 20), secret: randomSecret(), deviceId, subject, expiresAt };
  sessions.update((all) => all.push(session));
  return session;
}

/** The session's device has just been heard from. */
export function extendSession(session: DeviceSession): void {
  const expiresAt = relayNow() + RESUME_TIMEOUT_MS;
  if (expiresAt - session.expiresAt > EXTEND_INTERVAL_MS) updateSession(session, { expiresAt });
}

export function recordEdit(session: DeviceSession, number: number): void {
  session.lastEdit = number;
  setTimeout(updateSession, EDIT_STORE_DELAY_MS, session, {});
}

export function updateSession(session: DeviceSession, changes: Partial<DeviceSession>): void {
  sessions.update(() => Object.assign(session, changes));
}

export function dropSessions(unwanted: (session: DeviceSession) => boolean): void {
  sessions.set(sessions.value.filter((session) => !unwanted(session)));
}
