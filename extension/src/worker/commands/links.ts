import { parsePairingLink } from '../../common/pairing-link';
import { historyBack } from '../../page/serialized/handoff';
import { CONSENT_LINK_PATH, HANDOFF_LINK_PATH, PAIRING_CODE_PREFIX, PAIRING_LINK_PATH } from '../../protocol/rules';
import { injectUntilRun } from '../driver/injections';
import { bringUp } from '../handoff/opening';
import { waitUntil } from '../state/changes';
import { handoffByLinkSecret } from '../state/handoffs';
import { deviceHandoffAt, isWithPerson } from '../state/holds';
import { pageOfTab } from '../state/pages';
import { pairing } from '../state/pairing';
import { isRelayUrl } from '../state/workspace';
import { consentPageUrl } from './notifications';
import { sweep } from './sweep';

interface Navigation {
  tabId: number;
  url: string;
  frameType: string;
  documentLifecycle: string;
}

const LINK_PATHS = [HANDOFF_LINK_PATH, CONSENT_LINK_PATH, PAIRING_LINK_PATH + PAIRING_CODE_PREFIX];

/** Chrome wakes the worker for these URLs alone. */
export const LINK_FILTER = { url: LINK_PATHS.map((pathContains) => ({ pathContains })) };

/** A link can start the browser, and then loads before the relay has sent its handoff. */
const OFFER_TIMEOUT_MS = 8_000;

/** By tab that is loading a link: whether the tab showed a web page, to which it should go back. */
const hadPage = new Map<number, Promise<boolean>>();
/** The tabs and links that are being followed. A link that wakes the worker is also among the open ones. */
const following = new Set<string>();

export function onLinkStarted(navigation: Navigation): void {
  if (navigation.frameType !== 'outermost_frame') return;
  const isWorthKeeping = ({ url = '' }: chrome.tabs.Tab) => url.startsWith('http') && !isRelayUrl(url);
  hadPage.set(
    navigation.tabId,
    chrome.tabs.get(navigation.tabId).then(isWorthKeeping, () => false),
  );
}

/** A tab has reached one of Baton's links, or failed to: the links work while the relay is down. */
export async function onLinkReached(navigation: Navigation & { error?: string }): Promise<void> {
  const { tabId, url, frameType, documentLifecycle, error } = navigation;
  const goesBack = hadPage.get(tabId);
  if (frameType !== 'outermost_frame' || documentLifecycle === 'prerender' || error === 'net::ERR_ABORTED') return;
  hadPage.delete(tabId);
  // Agents have the links too, and a site can redirect their pages to one, or a page that a device shows.
  const page = pageOfTab(tabId);
  if ((page && !isWithPerson(page)) || deviceHandoffAt(tabId)) return;
  await followLink(tabId, url, page !== undefined || (goesBack ?? false));
}

/** Handles the links that loaded before the worker listened: before the installation, or as the browser started. */
export async function followOpenLinks(): Promise<unknown> {
  const tabs = await chrome.tabs.query({ url: LINK_PATHS.map((path) => `*://*/*${path.slice(1)}*`) });
  const follow = ({ id, url = '', pendingUrl }: chrome.tabs.Tab) => {
    if (id === undefined || pendingUrl || pageOfTab(id) || deviceHandoffAt(id)) return undefined;
    return pairing.value && parsePairingLink(url) ? undefined : followLink(id, url, false);
  };
  return Promise.all(tabs.map(follow));
}

async function followLink(tabId: number, url: string, goesBack: boolean | Promise<boolean>): Promise<void> {
  const [, kind, id = ''] =
    new URL(url).pathname.match(`(${HANDOFF_LINK_PATH}|${CONSENT_LINK_PATH})([\\w-]+)/?$`) ?? [];
  const key = `${tabId} ${url}`;
  if (following.has(key)) return;
  following.add(key);
  try {
    if (parsePairingLink(url)?.loopback) {
      await showPairing(tabId, url);
    } else if (isRelayUrl(url) && kind === CONSENT_LINK_PATH) {
      await chrome.tabs.update(tabId, { url: consentPageUrl(id) });
    } else if (isRelayUrl(url) && kind === HANDOFF_LINK_PATH) {
      await followHandoffLink(tabId, id, await goesBack);
    }
  } finally {
    following.delete(key);
  }
}

async function showPairing(tabId: number, link: string): Promise<void> {
  await chrome.tabs.update(tabId, { url: chrome.runtime.getURL(`pair.html?link=${encodeURIComponent(link)}`) });
}

/** A tab that was opened for the link becomes the handoff's page, or closes. A tab that was in use goes back. */
async function followHandoffLink(tabId: number, secret: string, goesBack: boolean): Promise<void> {
  await waitUntil(() => handoffByLinkSecret(secret) !== undefined, OFFER_TIMEOUT_MS);
  // A browser that has just started may still have an expired handoff.
  await sweep();
  const handoff = handoffByLinkSecret(secret);
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (!handoff || !tab?.url?.includes(secret)) return;

  const shownTabId = await bringUp(handoff.id, goesBack ? undefined : tabId);
  if (shownTabId === undefined || (shownTabId === tabId && !goesBack)) return;
  await (goesBack ? goBack(tabId) : chrome.tabs.remove(tabId));
}

/** tabs.goBack skips an entry that the person left without touching it, so it is only for Chrome's error page. */
async function goBack(tabId: number): Promise<void> {
  await injectUntilRun({ target: { tabId }, func: historyBack }).catch(() => chrome.tabs.goBack(tabId));
}
