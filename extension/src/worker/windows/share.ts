import { siteOf } from '../../common/site';
import type { Answer } from '../../protocol/screens';
import { MAX_PAGES } from '../../protocol/wire';
import type { ConsentRequest } from '../policy/consent';
import { recordEvent } from '../policy/ledger';
import { closestIdentities } from '../policy/site-access';
import { waitUntil } from '../state/changes';
import { answerRequest } from '../state/consent';
import { isGranted, recordAnswer, recordGrantUse } from '../state/grants';
import { ledger } from '../state/handoffs';
import { handedOverPageAt } from '../state/holds';
import { addPage, pageOfTab, pagesOf, updatePage } from '../state/pages';
import { isRestricted } from '../state/relay-network';
import { agentById, agentName, isRelayUrl, workspace } from '../state/workspace';
import { createSharedGroup, leaveSharedGroup, nameSharedGroup } from './shared-group';

const IDENTITY_TIMEOUT_MS = 5_000;

export function isShareable({ id, url = '' }: chrome.tabs.Tab): boolean {
  return id !== undefined && siteOf(url) !== undefined && !isRelayUrl(url) && !pageOfTab(id) && !handedOverPageAt(id);
}

/** Records the person's answer to a request for a site, from the computer or a device. */
export function answerConsent(request: ConsentRequest, answer: Answer): void {
  answerRequest(request, answer);
  if (answer !== 'deny') reportAllowedSite(request.origin);
}

/** Tells the relay of a site that the person allowed, so that it has an identity. */
function reportAllowedSite(origin: string): void {
  ledger.update((value) => recordEvent(value, { type: 'site_allowed', origin }));
}

/** Makes the person's tab an agent's page, and allows its site while shared. Rejects with a message for the person. */
export async function shareTab(tabId: number, agentId: string): Promise<void> {
  const tab = await chrome.tabs.get(tabId);
  const { url = '' } = tab;
  const site = siteOf(url);
  if (site === undefined || !isShareable(tab)) throw new Error('This tab cannot be shared.');
  if (!agentById(agentId)?.mayEdit) throw new Error('That agent may no longer use pages.');
  if (pagesOf(agentId).length >= MAX_PAGES) throw new Error(`That agent already has ${MAX_PAGES} pages.`);

  const identities = () => closestIdentities(workspace.value?.roster.identities ?? [], url);
  if (identities().length === 0) reportAllowedSite(new URL(url).origin);
  if (!(await waitUntil(() => identities().length > 0, IDENTITY_TIMEOUT_MS)))
    throw new Error('The relay does not answer.');
  const identity = identities().find(({ active }) => active);
  if (!identity) throw new Error("This site's identity is disabled on the relay.");

  const sharedGroup = await createSharedGroup(tabId);
  const marked = await chrome.tabs.get(tabId);
  if (!isShareable(marked) || siteOf(marked.url ?? '') !== site) {
    await leaveSharedGroup(tabId, sharedGroup);
    throw new Error('The tab changed just then. Please try again.');
  }
  const page = addPage({ tabId, agentId, identityId: identity.id, shared: true });
  updatePage(page, { sharedSite: site, sharedGroup });
  if (isGranted(agentId, url)) recordGrantUse(agentId, url, page.id);
  else recordAnswer({ agentId, site, isPrivate: isRestricted(new URL(url)) }, 'once', [page.id]);
  await nameSharedGroup(sharedGroup, agentName(agentId));
}
