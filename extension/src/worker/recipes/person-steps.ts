// Recipe steps that the person performs. A held tab has no debugger, so a script in the page reports their click.

import * as v from 'valibot';
import { noEffects } from '../../common/recipes/empty-entry';
import { maskEchoes, maskUrl } from '../../common/secrets/mask';
import { removeStepOutline } from '../../page/serialized/engine';
import type { Effects, Entry } from '../../protocol/wire';
import { type Target, topOf } from '../documents';
import { documentsOf, tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { arrange } from '../state/banners';
import { mayUse } from '../state/guard';
import { pageOfTab } from '../state/pages';
import {
  openPersonStepOf,
  type PersonStep,
  runProgressOf,
  setRunProgress,
  updatePersonStep,
} from '../state/recipe-runs';
import { relayNow } from '../state/relay-clock';
import { addUnattendedGrant } from '../state/unattended-grants';
import { hiddenAt } from '../state/vault';
import { currentUrl } from '../windows/page-summary';
import { append, entriesOf } from './journal';
import { takeNewMessages } from './messages';
import { awaitNetworkIdle, stopWatchingRequests, watchRequests } from './network-idle';

const Pressed = v.object({ type: v.literal('pressed'), key: v.string() });

/** Highlights the element, moves the banner away from it, and watches for its use. */
export async function beginPersonStep(page: Page, { document, ref }: Target, { key, type }: PersonStep): Promise<void> {
  watchRequests(page);
  const side = await document.call('awaitPress', ref, key, type === 'fill');
  // The desktop's notifications appear top right on macOS, and mostly bottom right elsewhere.
  const right = (await chrome.runtime.getPlatformInfo()).os === 'mac' ? 'bottom right' : 'top right';
  arrange(page.tabId, { corner: side === 'left' ? right : 'bottom left' });
}

/**
 * Stops watching, and returns what the person's step caused. `untouched` is true if it is certain that they left it
 * alone. If the worker has missed the requests, the page's messages and its address have to decide.
 */
export async function endPersonStep(page: Page, access: PageAccess): Promise<{ untouched: boolean; effects: Effects }> {
  await awaitNetworkIdle(access);
  const requests = stopWatchingRequests(access.tabId);
  const documents = (await topOf(access)).kind === 'inside' ? await documentsOf(access) : [];
  const answers = documents.map((each) => tryInFrame(access, each, (document) => document.call('stopAwaitingPress')));
  const untouched = (await Promise.all(answers)).includes(true) && requests?.wrote === false;
  return {
    untouched,
    effects: { ...noEffects(), changed: true, wrote: true, ...requests, messages: await takeNewMessages(page, access) },
  };
}

/** The step's handoff has ended without Done, so the person is no longer asked to take it. */
export function withdrawStep(page: Page): void {
  const personStep = openPersonStepOf(page);
  if (!personStep) return;
  updatePersonStep(personStep, { withdrawn: true });
  removeOutline(page);
}

function removeOutline({ tabId }: Page): void {
  chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: removeStepOutline })
    .catch(() => undefined);
}

export function onStepPressedMessage(message: unknown, { id, tab }: chrome.runtime.MessageSender): void {
  if (id !== chrome.runtime.id || !v.is(Pressed, message)) return;
  const page = tab?.id === undefined ? undefined : pageOfTab(tab.id);
  const progress = page && runProgressOf(page);
  if (
    progress?.state === 'person_step' &&
    progress.personStep.key === message.key &&
    progress.personStep.type !== 'other'
  )
    updatePersonStep(progress.personStep, { pressed: true });
}

/** The person pressed Done: stores the unattended grant if they ticked its box, and adds their action to the journal. */
export async function recordHandBack(page: Page, reason = ''): Promise<void> {
  const progress = runProgressOf(page);
  if (progress?.state === 'handed_over') setRunProgress(page, { ...progress, state: 'sent' });
  const personStep = openPersonStepOf(page);
  if (personStep?.ticked) addUnattendedGrant(personStep.grant);
  if (personStep) {
    updatePersonStep(personStep, { handedBack: true });
    removeOutline(page);
  }
  if (personStep && !personStep.pressed) return;

  const at = relayNow();
  const [url, earlier] = await Promise.all([currentUrl(page), entriesOf(page.id)]);
  const secrets = await hiddenAt(url);
  const readable = mayUse(page, url);
  const entry: Entry = {
    ...(personStep
      ? recordedActionOf(personStep)
      : { type: 'handoff', value: maskEchoes(reason, secrets), mutated: false }),
    at,
    asked: '',
    url: '',
    from: earlier.at(-1)?.landing.url ?? '',
    landing: { url: readable ? maskUrl(url, secrets) : '', title: '', status: 0, readable },
  };
  await append(page, [entry]);
}

function recordedActionOf({ type, control }: PersonStep) {
  return { type, control, value: type === 'press_key' ? 'Enter' : '', mutated: true };
}
