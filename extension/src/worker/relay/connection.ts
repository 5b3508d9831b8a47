import type { ConnectionState } from '../../protocol/screens';
import {
  type FromExtension,
  type FromRelay,
  HEARTBEAT_MS,
  type Hello,
  OLDEST_VERSION,
  type Refused,
  VERSION,
} from '../../protocol/wire';
import { notifyChanged, waitUntil } from '../state/changes';
import { isManaged } from '../state/managed';
import { type Pairing, pairing } from '../state/pairing';
import { setClock } from '../state/relay-clock';
import { Stored } from '../state/stored';
import { RelaySocket } from './socket';

/** The connection's callbacks into the rest of the worker. */
export interface Session {
  /** What the relay needs to catch up. */
  helloState(): Pick<Hello, 'pages' | 'events' | 'devices'>;
  isPaused(): boolean;
  onFrame(frame: FromRelay): void;
  onDisconnect(): void;
}

const FIRST_RETRY_DELAY_MS = 250;
const MAX_RETRY_DELAY_MS = 4_000;
const CLOCK_SYNC_TIMEOUT_MS = 5_000;
const RELAY_TOO_OLD: Refused = {
  type: 'refused',
  reason: 'update_relay',
  message: 'The relay is too old for this extension. Update the relay.',
};

const runId = new Stored('session', 'run', '');
let state: ConnectionState = { type: 'offline' };
let socket: RelaySocket | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;
let failures = 0;
let pongs = 0;
let pings = 0;
let isPaused = () => false;
let reportedPaused = false;

export function connectionState(): ConnectionState {
  return state;
}

export function isOnline(): boolean {
  return state.type === 'online';
}

/** Sends a frame if online, and otherwise drops it. Data that must not be lost goes in an event, which is resent. */
export function send(frame: FromExtension): void {
  if (isOnline()) socket?.send(frame);
}

/** Connects unless a socket is open, and keeps reconnecting until the relay refuses. */
export function connect(session: Session): void {
  clearTimeout(retry);
  const paired = pairing.value;
  if (socket || !paired) return;

  isPaused = session.isPaused;
  let helloSentAt = 0;
  const heartbeat = setInterval(pingIfResponsive, HEARTBEAT_MS);
  const firstFrame = () => {
    helloSentAt = Date.now();
    return hello(paired, session);
  };
  socket = new RelaySocket(paired.relayUrl, firstFrame, {
    onFrame(received) {
      const frame = received.type === 'welcome' && received.protocol < OLDEST_VERSION ? RELAY_TOO_OLD : received;
      track(frame, helloSentAt);
      session.onFrame(frame);
    },
    onClose() {
      clearInterval(heartbeat);
      socket = undefined;
      session.onDisconnect();
      if (state.type === 'refused') return;
      setState({ type: 'offline' });
      retry = setTimeout(connect, retryDelay(), session);
    },
  });
}

/** Closes the socket and forgets any refusal, for a change of pairing. */
export function disconnect(): void {
  socket?.close();
  clearTimeout(retry);
  failures = 0;
  setState({ type: 'offline' });
}

/** Measures the skew again, for when the wall clock may have jumped. Does nothing while offline. */
export async function syncClock(): Promise<void> {
  ping();
  const awaited = pings;
  await waitUntil(() => !isOnline() || pongs >= awaited, CLOCK_SYNC_TIMEOUT_MS);
}

/** Tells the relay at once if the person has paused or resumed agents. */
export function reportPause(): void {
  if (isPaused() !== reportedPaused) ping();
}

function hello({ browserId, secret }: Pairing, session: Session): Hello {
  if (!runId.value) runId.set(crypto.randomUUID());
  const { version } = chrome.runtime.getManifest();
  return { type: 'hello', protocol: VERSION, version, browserId, secret, runId: runId.value, ...session.helloState() };
}

function track(frame: FromRelay, helloSentAt: number): void {
  switch (frame.type) {
    case 'welcome':
      failures = 0;
      pongs = pings;
      setClock(helloSentAt, frame.now);
      setState({ type: 'online' });
      // The relay may have delayed its welcome while it probed another run, so measure the skew again.
      ping();
      break;
    case 'refused':
      setState(frame);
      socket?.close();
      break;
    case 'probe':
      pingIfResponsive();
      break;
    case 'pong':
      pongs++;
      setClock(frame.sentAt, frame.now);
      break;
  }
}

/** This worker and its socket go on while the browser's main process hangs. The relay restarts a managed one then. */
function pingIfResponsive(): void {
  if (isManaged()) void chrome.runtime.getPlatformInfo().then(ping);
  else ping();
}

function ping(): void {
  if (!isOnline()) return;
  pings++;
  reportedPaused = isPaused();
  send({ type: 'ping', sentAt: Date.now(), paused: reportedPaused });
  socket?.expectAnswer();
}

function setState(next: ConnectionState): void {
  state = next;
  notifyChanged();
}

/** Doubles up to a limit, with jitter so that a restarted relay's browsers do not all come at once. */
function retryDelay(): number {
  // Any extension call resets Chrome's idle timer; without one the worker would die between tries.
  void chrome.runtime.getPlatformInfo();
  return Math.min(MAX_RETRY_DELAY_MS, FIRST_RETRY_DELAY_MS * 2 ** failures++) * (0.5 + Math.random() / 2);
}
