import { revealBanner } from '../../page/serialized/handoff';
import { detach } from '../driver/debugger';
import { injectUntilRun } from '../driver/injections';
import type { Page } from '../policy/pages';
import { stopWatchingEdits, watchEdits } from '../secrets/watch';
import { arrangementOf, bannerKey, dropBanner, interruptionAt, setInterruption } from '../state/banners';
import { heldTabs, personsPageAt } from '../state/holds';
import { allPages, pageOfTab, updatePage } from '../state/pages';
import { Stored } from '../state/stored';
import { knownSecrets } from '../state/vault';
import { isRelayUrl } from '../state/workspace';
import { isPractice, isPracticeUrl, startPracticeIfAsked } from './practice';

/** The held tabs that the debugger has left. Stored, so that a new worker does not take Done away for a moment. */
const detached = new Stored<number[]>('session', 'detached', []);
const held = new Set<number>();
const bannered = new Set<number>();

/** Whether agents are out of every page that this one's hold covers. Until then its banner offers no Done. */
export function isSecured(personsPage: Page): boolean {
  const covered = allPages().filter(
    ({ identityId, family }) => identityId === personsPage.identityId || family === personsPage.family,
  );
  return covered.every(({ tabId }) => detached.value.includes(tabId));
}

/** Brings the tabs in line with who holds them: debugger out, edits watched, banner in. */
export function secureTabs(): void {
  const wanted = heldTabs();
  const stillHeld = detached.value.filter((tabId) => wanted.includes(tabId));
  if (stillHeld.length < detached.value.length) detached.set(stillHeld);
  for (const tabId of held) {
    if (wanted.includes(tabId)) continue;
    held.delete(tabId);
    void stopWatchingEdits(tabId);
  }
  for (const tabId of wanted) {
    if (!held.has(tabId)) void secure(tabId);
    if (personsPageAt(tabId)) setInterruption(tabId, undefined);
  }

  for (const tabId of bannered) {
    if (hasBanner(tabId)) continue;
    bannered.delete(tabId);
    dropBanner(tabId);
  }
  for (const tabId of [...wanted, ...allPages().map((page) => page.tabId)]) {
    const personsPage = personsPageAt(tabId);
    if (hasBanner(tabId) && !bannered.has(tabId) && (!personsPage || isSecured(personsPage))) showBanner(tabId);
  }
}

/** Follows the person into each new document of a tab. */
export function onNewDocument({ tabId, frameId, url = '' }: { tabId: number; frameId: number; url?: string }): void {
  if (held.has(tabId)) void watchEdits(tabId, frameId);
  if (frameId !== 0) return;
  setInterruption(tabId, undefined);
  startPracticeIfAsked(tabId, url);
  if (hasBanner(tabId) && (bannered.has(tabId) || isPractice(tabId))) showBanner(tabId);
}

/** Runs `end` once the last keystrokes are in the vault, since an agent can look right after it. */
export async function endHold(page: Page, end: (secrets: string[]) => unknown): Promise<void> {
  const tabs = heldTabs().filter(
    (tabId) => personsPageAt(tabId) === page || pageOfTab(tabId)?.identityId === page.identityId,
  );
  await Promise.all(tabs.map(stopWatchingEdits));
  const ended = end(await knownSecrets());
  // Another hold may still cover some of them.
  for (const tabId of heldTabs()) void watchEdits(tabId);
  await ended;
}

async function secure(tabId: number): Promise<void> {
  held.add(tabId);
  void watchEdits(tabId);
  await detach(tabId);
  if (held.has(tabId) && !detached.value.includes(tabId)) detached.set([...detached.value, tabId]);
}

function hasBanner(tabId: number): boolean {
  const isPersons = personsPageAt(tabId) !== undefined || interruptionAt(tabId) !== undefined || isPractice(tabId);
  return isPersons || pageOfTab(tabId)?.wasHeld === true;
}

function showBanner(tabId: number): void {
  bannered.add(tabId);
  const key = bannerKey(tabId);
  // Chrome's own pages, its error page among them, take no script. The popup has both buttons too.
  injectBanner(tabId, key).catch(() => undefined);
}

async function injectBanner(tabId: number, key: string): Promise<void> {
  const { url = '' } = await chrome.tabs.get(tabId);
  // The link's own tab is on its way to the site, and there is nothing to be done with yet.
  if (isPractice(tabId) ? !isPracticeUrl(url) : isRelayUrl(url)) return;
  const target = { tabId };
  const isWanted = () => arrangementOf(tabId, key) !== undefined;
  await injectUntilRun({ target, files: ['banner-host.js'] }, isWanted);
  const [hasOpener] = await injectUntilRun({ target, func: revealBanner, args: [key] }, isWanted);
  const page = pageOfTab(tabId);
  if (page && hasOpener?.result) updatePage(page, { isPopup: true });
}
