import { revealBanner } from '../../page/serialized/handoff';
import { attachedTab, detach, deviceTabOf } from '../driver/debugger';
import { injectUntilRun } from '../driver/injections';
import type { Page } from '../policy/pages';
import { stopWatchingEdits, watchEdits } from '../secrets/watch';
import { arrangementOf, bannerKey, dropBanner, interruptionAt, setInterruption } from '../state/banners';
import { deviceHandoffAt, handedOverPageAt, heldTabs } from '../state/holds';
import { allPages, pageOfTab, updatePage } from '../state/pages';
import { Stored } from '../state/stored';
import { knownSecrets } from '../state/vault';
import { isRelayUrl } from '../state/workspace';
import { isPractice, isPracticeUrl, startPracticeIfAsked } from './practice';

const BANNER_DELAY_MS = 300;
const MAX_BANNER_DELAY_MS = 2000;

/** The held tabs that no agent's debugger has. Stored, so that a worker restart does not briefly hide Done. */
const detached = new Stored<number[]>('session', 'detached', []);
/** By held tab, whether a device uses it. */
const heldTabIds = new Map<number, boolean>();
const tabsWithBanner = new Set<number>();
const delayedBanners = new Map<number, ReturnType<typeof setTimeout>>();

/** Whether no agent's debugger has a page that this page's hold covers. The banner offers Done only then. */
export function isSecured(handedOverPage: Page): boolean {
  const covered = allPages().filter(
    ({ identityId, rootId }) => identityId === handedOverPage.identityId || rootId === handedOverPage.rootId,
  );
  return covered.every(({ tabId }) => detached.value.includes(tabId));
}

/** Applies the current holds to tabs: detaches the debugger, watches edits and shows the banner, or stops doing so. */
export function secureTabs(): void {
  const wanted = heldTabs();
  const stillHeld = detached.value.filter((tabId) => wanted.includes(tabId));
  if (stillHeld.length < detached.value.length) detached.set(stillHeld);
  for (const [tabId, wasOnDevice] of heldTabIds) {
    if (wanted.includes(tabId)) continue;
    heldTabIds.delete(tabId);
    void stopWatchingEdits(tabId);
    if (wasOnDevice) void detach(tabId);
  }
  for (const tabId of wanted) {
    const isOnDevice = deviceHandoffAt(tabId) !== undefined;
    if (heldTabIds.get(tabId) !== isOnDevice) void secure(tabId, isOnDevice);
    if (handedOverPageAt(tabId)) setInterruption(tabId, undefined);
  }

  for (const tabId of tabsWithBanner) {
    if (hasBanner(tabId)) continue;
    tabsWithBanner.delete(tabId);
    dropBanner(tabId);
  }
  for (const tabId of [...wanted, ...allPages().map((page) => page.tabId)]) {
    const handedOverPage = handedOverPageAt(tabId);
    if (hasBanner(tabId) && !tabsWithBanner.has(tabId) && (!handedOverPage || isSecured(handedOverPage)))
      showBanner(tabId);
  }
}

/** Injects the edit watcher and the banner again after a navigation. */
export function onNewDocument({ tabId, frameId, url = '' }: { tabId: number; frameId: number; url?: string }): void {
  if (heldTabIds.has(tabId)) void watchEdits(tabId, frameId);
  if (frameId !== 0) return;
  setInterruption(tabId, undefined);
  startPracticeIfAsked(tabId, url);
  if (!hasBanner(tabId) || !(tabsWithBanner.has(tabId) || isPractice(tabId))) return;
  if (isPersons(tabId) || !isAgentActing(tabId)) showBanner(tabId);
  else showBannerWhenIdle(tabId, performance.now() + MAX_BANNER_DELAY_MS);
}

/** The banner is a frame in a process of its own. Loading it with the page would hold up the agent's reply. */
function showBannerWhenIdle(tabId: number, limit: number): void {
  clearTimeout(delayedBanners.get(tabId));
  const check = () => {
    if (isAgentActing(tabId) && performance.now() < limit) return showBannerWhenIdle(tabId, limit);
    delayedBanners.delete(tabId);
    if (hasBanner(tabId)) showBanner(tabId);
  };
  delayedBanners.set(tabId, setTimeout(check, BANNER_DELAY_MS));
}

function isAgentActing(tabId: number): boolean {
  return attachedTab(tabId)?.rendering.isInUse === true;
}

/** Runs `end` once the last keystrokes are in the vault, since an agent can read the page right afterwards. */
export async function endHold(page: Page, end: (secrets: string[]) => unknown): Promise<void> {
  const tabs = heldTabs().filter(
    (tabId) => handedOverPageAt(tabId) === page || pageOfTab(tabId)?.identityId === page.identityId,
  );
  await Promise.all(tabs.map(stopWatchingEdits));
  const ended = end(await knownSecrets());
  // Another hold may still cover some of them.
  for (const tabId of heldTabs()) void watchEdits(tabId);
  await ended;
}

async function secure(tabId: number, isOnDevice: boolean): Promise<void> {
  heldTabIds.set(tabId, isOnDevice);
  void watchEdits(tabId);
  await (isOnDevice ? deviceTabOf(tabId) : detach(tabId));
  if (heldTabIds.has(tabId) && !detached.value.includes(tabId)) detached.set([...detached.value, tabId]);
}

function hasBanner(tabId: number): boolean {
  return isPersons(tabId) || pageOfTab(tabId)?.wasHeld === true;
}

/** Whether the banner asks or tells the person something, and does not just say that an agent is working. */
function isPersons(tabId: number): boolean {
  return handedOverPageAt(tabId) !== undefined || interruptionAt(tabId) !== undefined || isPractice(tabId);
}

function showBanner(tabId: number): void {
  tabsWithBanner.add(tabId);
  const key = bannerKey(tabId);
  // Injection fails in Chrome's own pages, including its error page. The popup has both buttons too.
  injectBanner(tabId, key).catch(() => undefined);
}

async function injectBanner(tabId: number, key: string): Promise<void> {
  const { url = '' } = await chrome.tabs.get(tabId);
  // A tab that still shows the handoff link is about to load the site, and needs no banner yet.
  if (isPractice(tabId) ? !isPracticeUrl(url) : isRelayUrl(url)) return;
  const target = { tabId };
  const isWanted = () => arrangementOf(tabId, key) !== undefined;
  await injectUntilRun({ target, files: ['banner-host.js'] }, isWanted);
  const [hasOpener] = await injectUntilRun({ target, func: revealBanner, args: [key] }, isWanted);
  const page = pageOfTab(tabId);
  if (page && hasOpener?.result) updatePage(page, { isPopup: true });
}
