// The person's part in a run. The debugger is out of a held tab, so the page itself tells of their click.

import * as v from 'valibot';
import { maskEchoes, maskUrl } from '../../common/secrets/mask';
import { removeStepOutline } from '../../page/serialized/engine';
import type { Entry } from '../../protocol/wire';
import { type Target, topOf } from '../documents';
import { documentsOf, unlessLost } from '../documents/frames';
import type { Visit } from '../documents/page-access';
import { arrange } from '../state/banners';
import { type Page, pageOfTab } from '../state/pages';
import { markOf, openTurnOf, setMark, type Turn, updateTurn } from '../state/recipe-runs';
import { relayNow } from '../state/relay-clock';
import { giveLeave } from '../state/unattended-grants';
import { hiddenAt } from '../state/vault';
import { currentUrl, mayUse } from '../windows/page-summary';
import { append, entriesOf } from './journal';
import { awaitCalm, stopWatchingRequests, watchRequests } from './network-idle';

const Pressed = v.object({ type: v.literal('pressed'), key: v.string() });

/** Points the element out, keeps the banner off it, and watches for its use. */
export async function beginTurn(page: Page, { document, ref }: Target, { key, type }: Turn): Promise<void> {
  watchRequests(page);
  const side = await document.call('awaitPress', ref, key, type === 'fill');
  // The desktop's notifications appear top right on macOS, and mostly bottom right elsewhere.
  const right = (await chrome.runtime.getPlatformInfo()).os === 'mac' ? 'bottom right' : 'top right';
  arrange(page.tabId, { corner: side === 'left' ? right : 'bottom left' });
}

/** Stops watching. True if it is certain that the person left the step alone. */
export async function endTurn(visit: Visit): Promise<boolean> {
  await awaitCalm(visit);
  const wasQuiet = stopWatchingRequests(visit.tabId);
  const documents = (await topOf(visit)).kind === 'inside' ? await documentsOf(visit) : [];
  const answers = documents.map((each) => unlessLost(visit, each, (document) => document.call('stopAwaitingPress')));
  return (await Promise.all(answers)).includes(true) && wasQuiet;
}

/** The step's handoff has ended without Done, so the person is no longer asked to take it. */
export function withdrawStep(page: Page): void {
  const turn = openTurnOf(page);
  if (!turn) return;
  updateTurn(turn, { withdrawn: true });
  removeOutline(page);
}

function removeOutline({ tabId }: Page): void {
  chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: removeStepOutline })
    .catch(() => undefined);
}

export function onPageMessage(message: unknown, { id, tab }: chrome.runtime.MessageSender): void {
  if (id !== chrome.runtime.id || !v.is(Pressed, message)) return;
  const page = tab?.id === undefined ? undefined : pageOfTab(tab.id);
  const mark = page && markOf(page);
  if (mark?.state === 'turn' && mark.turn.key === message.key) updateTurn(mark.turn, { pressed: true });
}

/** The person pressed Done: a tick counts from now, and the journal notes their part. */
export async function noteHandBack(page: Page, reason = ''): Promise<void> {
  const mark = markOf(page);
  if (mark?.state === 'handed_over') setMark(page, { ...mark, state: 'sent' });
  const turn = openTurnOf(page);
  if (turn?.ticked) giveLeave(turn.leave);
  if (turn) {
    updateTurn(turn, { over: true });
    removeOutline(page);
  }
  if (turn && !turn.pressed) return;

  const at = relayNow();
  const [url, earlier] = await Promise.all([currentUrl(page), entriesOf(page.id)]);
  const secrets = await hiddenAt(url);
  const readable = mayUse(page, url);
  const entry: Entry = {
    ...(turn ? deedOf(turn) : { type: 'handoff', value: maskEchoes(reason, secrets), mutated: false }),
    at,
    asked: '',
    url: '',
    from: earlier.at(-1)?.landing.url ?? '',
    landing: { url: readable ? maskUrl(url, secrets) : '', title: '', status: 0, readable },
  };
  await append(page, [entry]);
}

function deedOf({ type, control }: Turn) {
  return { type, control, value: type === 'press_key' ? 'Enter' : '', mutated: true };
}
