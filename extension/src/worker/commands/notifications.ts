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
import { agentName, identitySite } from '../state/workspace';
import { createTab } from '../windows/agent-tabs';
import { bringForward } from '../windows/focus';

interface Notice {
  id: string;
  title: string;
  message: string;
}

/** The notifications raised: each one's message, and whether the system took it. */
const raised = new Map<string, { message: string; taken: Promise<boolean> }>();
let badge: string | undefined;

/** Brings the notifications and the badge in line with what waits for the person. */
export function drawAttention(): void {
  const wanted = notices();
  for (const id of raised.keys()) {
    if (wanted.some((notice) => notice.id === id)) continue;
    raised.delete(id);
    void chrome.notifications.clear(id);
  }
  for (const notice of wanted) {
    const { id, message } = notice;
    const earlier = raised.get(id);
    if (earlier?.message === message) continue;
    raised.set(id, { message, taken: earlier?.taken ?? notify(notice) });
    // An update does not pop up again, so an agent cannot pester the person by rewording.
    void earlier?.taken.then(() => chrome.notifications.update(id, { message }));
  }
  showBadge(wanted.length + allHandoffs().filter(lacksBanner).length);
}

/** Raises every notification again, for a person who may have been away. */
export function remindPerson(): void {
  for (const { id } of notices()) raised.delete(id);
}

/** Raises an unanswered handoff's notification a second time. */
export function remindOf(handoff: Handoff): void {
  raised.delete(handoff.id);
  ledger.update(() => Object.assign(handoff, { remindAt: undefined }));
}

/** Removes the notifications that an earlier worker raised for something that is over. */
export async function clearStaleNotifications(): Promise<void> {
  const stale = Object.keys(await chrome.notifications.getAll()).filter((id) => !raised.has(id));
  await Promise.all(stale.map((id) => chrome.notifications.clear(id)));
}

export async function isNotified(handoffId: string): Promise<boolean> {
  drawAttention();
  return (await raised.get(handoffId)?.taken) ?? false;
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

function notices(): Notice[] {
  const handoffs = allHandoffs()
    .filter((handoff) => statusOf(handoff).notifies)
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
  return handoff.state === 'opened' && page !== undefined && !isBannerRunning(page.tabId);
}

async function notify({ id, title, message }: Notice): Promise<boolean> {
  try {
    const iconUrl = 'icons/128.png';
    // On macOS a notification that stays goes through a helper program, which needs a permission of its own.
    const requireInteraction = (await chrome.runtime.getPlatformInfo()).os !== 'mac';
    await chrome.notifications.create(id, { type: 'basic', iconUrl, title, message, requireInteraction });
    // It may have stopped being wanted while Chrome loaded its icon.
    if (!raised.has(id)) await chrome.notifications.clear(id);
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
  if (!pairing.value) return ['', quiet, 'Baton: not paired'];
  if (!isOnline()) return ['off', quiet, 'Baton: offline'];
  return permissions.value.paused ? ['II', quiet, 'Baton: agents are paused'] : ['', quiet, 'Baton'];
}
