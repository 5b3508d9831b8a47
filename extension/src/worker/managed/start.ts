import * as v from 'valibot';
import { MANAGED_START_FILE } from '../../protocol/rules';
import { consentRequests, dropRequests } from '../state/consent';
import { endUsedGrants, permissions } from '../state/grants';
import { isManaged } from '../state/managed';
import { pairing } from '../state/pairing';
import { relayNow } from '../state/relay-clock';
import { keepAddressesOf } from '../state/relay-network';
import { readRelayFile } from './files';
import { blockLinkLocal } from './link-local';

/** With no popup to answer them in, requests would otherwise fill an agent's quota for good. */
const REQUEST_TTL_MS = 24 * 60 * 60_000;

const Start = v.object({
  relayUrl: v.string(),
  browserId: v.string(),
  browserName: v.string(),
  /** New for each start. */
  secret: v.string(),
  hasNoScreen: v.boolean(),
  /** Applies to a new profile only. After that, the setting is the person's. */
  allSites: v.boolean(),
  /** The page that the window opens on. */
  firstUrl: v.optional(v.string()),
});

/** In a managed browser, takes the pairing that the relay wrote for this start. It must end before any connection. */
export async function startIfManaged(): Promise<void> {
  if (!isManaged()) return;
  const [start] = await Promise.all([readRelayFile(MANAGED_START_FILE, Start), blockLinkLocal()]);
  if (!start || start.secret === pairing.value?.secret) return;

  const { allSites, firstUrl, ...paired } = start;
  if (!pairing.value) permissions.set({ allSites, paused: false });
  pairing.set(paired);
  endUsedGrants();
  dropRequests(({ askedAt = 0 }) => askedAt + REQUEST_TTL_MS < relayNow());
  keepAddressesOf(consentRequests().map(({ origin }) => origin));
  if (firstUrl !== undefined) showFirstPage(firstUrl).catch(console.error);
}

/** Chromium may cancel a page from its command line while it loads the extension, and others can read that line. */
async function showFirstPage(url: string): Promise<void> {
  const blankTabs = await chrome.tabs.query({});
  await chrome.tabs.create({ url });
  await chrome.tabs.remove(blankTabs.flatMap(({ id }) => id ?? []));
}
