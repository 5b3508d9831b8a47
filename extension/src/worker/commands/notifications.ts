import { bringUp } from '../handoff/opening';
import { statusOf } from '../policy/handoff-status';
import type { Handoff } from '../policy/ledger';
import { isOnline } from '../relay/connection';
import { isBannerRunning } from '../state/banners';
import { consentRequests } from '../state/consent';
import { permissions } from '../state/grants';
import { allHandoffs, ledger } from '../state/handoffs';
import { pageById } from '../state/pages';
import { pairing } from '../state/pairing';
import { shownReasonOf } from '../state/recipe-runs';
import { recordedTabs } from '../state/teaching';
import { agentName, identitySite } from '../state/workspace';
import { createTab } from '../windows/agent-tabs';
import { bringForward } from '../windows/focus';

interface Notice {
  id: string;
  title: string;
  message: string;
}

/** By id, each notification's message and whether the system accepted it. */
const displayed = new Map<string, { message: string; accepted: Promise<boolean> }>();
let badge: string | undefined;

/** Updates the notifications and the badge to show the pending handoffs and consent requests. */
export function updateNotifications(): void {
  const wanted = pendingNotices();
  for (const id of displayed.keys()) {
    if (wanted.some((notice) => notice.id === id)) continue;
    displayed.delete(id);
    void chrome.notifications.clear(id);
  }
  for (const notice of wanted) {
    const { id, message } = notice;
    const earlier = displayed.get(id);
    if (earlier?.message === message) continue;
    displayed.set(id, { message, accepted: earlier?.accepted ?? notify(notice) });
    // An update does not pop up again, so an agent cannot pester the person by rewording.
    void earlier?.accepted.then(() => chrome.notifications.update(id, { message }));
  }
  showBadge(wanted.length + allHandoffs().filter(lacksBanner).length);
}

/** Makes the next update show every notification again, for a person who may have been away. */
export function resetNotifications(): void {
  for (const { id } of pendingNotices()) displayed.delete(id);
}

/** Makes the next update show an unanswered handoff's notification a second time. */
export function resetNotificationOf(handoff: Handoff): void {
  displayed.delete(handoff.id);
  ledger.update(() => Object.assign(handoff, { remindAt: undefined }));
}

/** Removes the notifications from before a worker restart whose requests have ended. */
export async function clearStaleNotifications(): Promise<void> {
  const stale = Object.keys(await chrome.notifications.getAll()).filter((id) => !displayed.has(id));
  await Promise.all(stale.map((id) => chrome.notifications.clear(id)));
}

export async function isNotified(handoffId: string): Promise<boolean> {
  updateNotifications();
  return (await displayed.get(handoffId)?.accepted) ?? false;
}

export async function onNotificationClicked(id: string): Promise<void> {
  if (consentRequests().some((request) => request.id === id)) await showConsent(id);
  else await bringUp(id);
}

export function consentPageUrl(id: string): string {
  return chrome.runtime.getURL(`consent.html?request=${encodeURIComponent(id)}`);
}

export async function showConsent(id: string): Promise<void> {
  await bringForward(await createTab(consentPageUrl(id), true));
}

/** Shows that request for a site, or else the popup's page with every request, in a tab that is used again. */
export async function showRequests(consentId?: string): Promise<void> {
  if (pairing.value?.hasNoScreen) return;
  const request = consentRequests().find(({ id }) => id === consentId);
  const url = request ? consentPageUrl(request.id) : chrome.runtime.getURL('popup.html');
  const [shown] = await chrome.runtime.getContexts({ contextTypes: ['TAB'], documentUrls: [url] });
  await bringForward(shown?.tabId ?? (await createTab(url, true)));
}

function pendingNotices(): Notice[] {
  const handoffs = allHandoffs()
    .filter((handoff) => statusOf(handoff).notifies)
    .map((handoff) => ({ ...handoff, reason: shownReasonOf(handoff) }))
    .map(({ id, agentId, identityId, reason }) => ({
      id,
      title: `${agentName(agentId)} needs you on ${identitySite(identityId)}`,
      message: reason ? `The agent says: ${reason}` : 'Click to take over.',
    }));
  const consents = consentRequests().map(({ id, agentId, site }) => ({
    id,
    title: `${agentName(agentId)} asks to use ${site}`,
    message: 'Click to allow or deny.',
  }));
  return [...handoffs, ...consents];
}

/** Where an opened handoff's page shows no banner, the badge leads the person to Done in the popup. */
function lacksBanner(handoff: Handoff): boolean {
  const page = pageById(handoff.pageId);
  const isOnComputer = handoff.state === 'opened' && handoff.deviceSessionId === undefined;
  return isOnComputer && page !== undefined && !isBannerRunning(page.tabId);
}

async function notify({ id, title, message }: Notice): Promise<boolean> {
  if (pairing.value?.hasNoScreen) return false;
  try {
    const iconUrl = 'icons/128.png';
    // On macOS a notification that stays goes through a helper program, which needs a permission of its own.
    const requireInteraction = (await chrome.runtime.getPlatformInfo()).os !== 'mac';
    await chrome.notifications.create(id, { type: 'basic', iconUrl, title, message, requireInteraction });
    // The request may have ended while Chrome loaded the icon.
    if (!displayed.has(id)) await chrome.notifications.clear(id);
    return (await chrome.notifications.getPermissionLevel()) === 'granted';
  } catch {
    return false;
  }
}

function showBadge(waiting: number): void {
  const [text, color, title] = badgeFor(waiting);
  if (badge === title) return;
  badge = title;
  void chrome.action.setBadgeText({ text });
  void chrome.action.setBadgeBackgroundColor({ color });
  void chrome.action.setTitle({ title });
}

function badgeFor(waiting: number): [text: string, color: string, title: string] {
  const [urgent, quiet] = ['#c2410c', '#5c6370'];
  if (waiting > 0) return [String(waiting), urgent, `Baton: ${waiting} waiting for you`];
  if (recordedTabs().length > 0) return ['REC', urgent, 'Baton: recording a task'];
  if (!pairing.value) return ['', quiet, 'Baton: not paired'];
  if (!isOnline()) return ['off', quiet, 'Baton: offline'];
  return permissions.value.paused ? ['II', quiet, 'Baton: agents are paused'] : ['', quiet, 'Baton'];
}
