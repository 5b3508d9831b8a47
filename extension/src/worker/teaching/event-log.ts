import type { Action, Digest, RecordedEvent, Recording } from '../../protocol/teaching';
import type { Control } from '../../protocol/wire';
import { maskEvent } from './masking';

// Adds to a recording's events, and keeps them masked and few.

/** A share of session storage's 10 MB, and less than the relay accepts. */
const MAX_CHARACTERS = 1_000_000;
/** Requests and messages this long after an action are the page's own. A `confirm()` may be open for some seconds. */
export const EFFECT_WINDOW_MS = 30_000;

/** New digests also mask the earlier events. */
export function addEvents(recording: Recording, events: RecordedEvent[], digests: Digest[] = []): void {
  const fresh = digests.filter(({ hash }) => !recording.digests.some((known) => known.hash === hash));
  recording.digests.push(...fresh);
  if (fresh.length > 0) recording.events = recording.events.map((event) => maskEvent(event, fresh));
  for (const event of events) add(recording.events, maskEvent(event, recording.digests));
  recording.isFull ||= JSON.stringify(recording.events).length > MAX_CHARACTERS;
}

function add(log: RecordedEvent[], event: RecordedEvent): void {
  const index = log.findLastIndex(({ kind }) => kind === 'action');
  const action = log[index];
  if (
    event.kind === 'action' &&
    action?.kind === 'action' &&
    action.tabId === event.tabId &&
    isSameEdit(action, event)
  ) {
    log[index] = event;
    return;
  }
  // A page that changes by itself, such as a clock in its title, must not fill the recording.
  const isIdle = (each: RecordedEvent) => action?.kind !== 'action' || each.at > action.until + EFFECT_WINDOW_MS;
  const repeated = log.findLastIndex(
    (each) => each.kind === event.kind && each.tabId === event.tabId && each.frameId === event.frameId,
  );
  const isRepeat = repeated > Math.max(index, 0) && log.slice(repeated).every(isIdle);
  const isLoadSince = log.slice(repeated).some((each) => 'url' in each);
  if (event.kind === 'state' && isRepeat && !isLoadSince) log.splice(repeated, 1);
  log.push(event);
}

/** Each keystroke repeats its field's action, with the time of the first. */
function isSameEdit(earlier: Action, later: Action): boolean {
  return earlier.at === later.at && earlier.type === 'fill' && later.type !== 'press_key' && later.type !== 'click';
}

export function isSameControl(one: Control | undefined, other: Control | undefined): boolean {
  const [locator] = one?.locators ?? [];
  return locator !== undefined && other?.locators[0] === locator;
}
