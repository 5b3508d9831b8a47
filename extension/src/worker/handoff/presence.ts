// Detects the person's first input in a handoff's page. Until then the handoff stays `waiting`, even if it is in front.

import * as v from 'valibot';
import { reportFirstInput } from '../../page/serialized/first-input';
import { injectUntilRun } from '../driver/injections';
import { statusOf } from '../policy/handoff-status';
import { allHandoffs, handoffOfPage } from '../state/handoffs';
import { handedOverPageAt, heldTabs } from '../state/holds';
import { pageById } from '../state/pages';
import { isFocusedTab } from '../windows/focus';
import { isSecured } from './hold-tabs';
import { onPersonActed, onTabInFront } from './opening';

const PersonActed = v.object({ type: v.literal('person_acted'), handoffId: v.string() });

/** For each watched tab, the handoff that an input there would open. */
let watched = new Map<number, string>();

/** Starts to watch the tabs of each handoff that is shown, once no agent can send input to them. */
export function watchForPerson(): void {
  const before = watched;
  watched = new Map();
  for (const tabId of heldTabs()) {
    const page = handedOverPageAt(tabId);
    const handoff = page && isSecured(page) ? handoffOfPage(page) : undefined;
    if (handoff?.state !== 'waiting') continue;
    watched.set(tabId, handoff.id);
    if (before.get(tabId) !== handoff.id) inject({ tabId, allFrames: true }, handoff.id);
  }
}

export function watchNewDocument(commit: chrome.webNavigation.WebNavigationTransitionCallbackDetails): void {
  const { tabId, frameId, transitionType, transitionQualifiers } = commit;
  const handoffId = watched.get(tabId);
  if (handoffId === undefined) return;
  if (transitionQualifiers.includes('from_address_bar') || transitionType === 'auto_bookmark') onPersonActed(handoffId);
  else inject({ tabId, frameIds: [frameId] }, handoffId);
}

/** Starts the hold of a waiting page that is already in front, such as when the handoff ahead of it ends. */
export function holdPagesInFront(): void {
  for (const handoff of allHandoffs()) {
    const { displayState, canFinish } = statusOf(handoff);
    const page = pageById(handoff.pageId);
    if (!page || displayState !== 'waiting' || canFinish || handoff.mustNavigate) continue;
    isFocusedTab(page.tabId)
      .then((isInFront) => isInFront && onTabInFront(page.tabId))
      .catch(() => undefined);
  }
}

export function onPresenceMessage(message: unknown, { id }: chrome.runtime.MessageSender): void {
  if (id === chrome.runtime.id && v.is(PersonActed, message)) onPersonActed(message.handoffId);
}

function inject(target: chrome.scripting.InjectionTarget, handoffId: string): void {
  const isWanted = () => watched.get(target.tabId) === handoffId;
  // Scripts cannot be injected into Chrome's own pages. There the person answers in the popup.
  injectUntilRun({ target, func: reportFirstInput, args: [handoffId] }, isWanted).catch(() => undefined);
}
