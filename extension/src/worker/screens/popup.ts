import type { PopupView, Requests } from '../../protocol/screens';
import { showConsent } from '../commands/notifications';
import { changePairing, stayConnected } from '../commands/session';
import { takeBack } from '../handoff/endings';
import { urlOfSite } from '../policy/site-access';
import { consentRequests } from '../state/consent';
import { allDevices, passkeyHost, removeDevice } from '../state/devices';
import { decisionOn, listedAnswers, permissions, recordAnswer, undoRefusal } from '../state/grants';
import { allHandoffs } from '../state/handoffs';
import { isHeld } from '../state/holds';
import { isManaged } from '../state/managed';
import { allPages, pageById } from '../state/pages';
import { recordedTabs, recording } from '../state/teaching';
import { listedUnattendedGrants, revokeUnattendedGrant } from '../state/unattended-grants';
import { agentName, identitySite, workspace } from '../state/workspace';
import { discardTeaching, finishTeaching, showReview, startTeaching } from '../teaching/lifecycle';
import { forgetAnswer } from '../teaching/save';
import { bringForward } from '../windows/focus';
import { isShareable, shareTab } from '../windows/share';
import { showNewInvitation } from './add-device';
import { handoffView, onHandoffRequest } from './handoff';
import { relayStatus } from './relay-link';

export async function popupView(): Promise<PopupView> {
  const tabs = await chrome.tabs.query({});
  return {
    link: relayStatus(),
    ...permissions.value,
    agents: workspace.value?.roster.agents.filter(({ mayEdit }) => mayEdit) ?? [],
    shareable: await tabToShare(),
    teaching: recording.value && { site: recording.value.site, isFinished: recordedTabs().length === 0 },
    handoffs: allHandoffs().map(handoffView),
    consents: consentRequests().map(({ id, agentId, site }) => ({ id, agent: agentName(agentId), site })),
    pages: allPages().map((page) => ({
      id: page.id,
      agent: agentName(page.agentId),
      title: tabs.find(({ id }) => id === page.tabId)?.title || identitySite(page.identityId),
      held: isHeld(page),
      shared: page.shared === true,
    })),
    answers: listedAnswers().map((answer) => ({
      ...answer,
      disabled: decisionOn(answer.agentId, urlOfSite(answer.site)).kind === 'disabled',
    })),
    unattendedGrants: listedUnattendedGrants(),
    devices: allDevices().map(({ id, name, addedAt, lastUsedAt, host }) => ({
      id,
      name,
      addedAt,
      lastUsedAt,
      formerHost: host === passkeyHost() ? undefined : host,
    })),
  };
}

export async function onPopupRequest(request: Requests['popup']): Promise<unknown> {
  const page = 'pageId' in request ? pageById(request.pageId) : undefined;
  switch (request.type) {
    case 'pause':
      return permissions.set({ ...permissions.value, paused: request.paused });
    case 'all_sites':
      return permissions.set({ ...permissions.value, allSites: request.allSites });
    case 'share':
      return shareTab(request.tabId, request.agentId);
    case 'teach':
      forgetAnswer();
      return startTeaching(await currentTab());
    case 'finish_teaching':
      return finishTeaching();
    case 'review_teaching':
      return showReview();
    case 'discard_teaching':
      return discardTeaching();
    case 'revoke':
      return recordAnswer(request, 'revoked');
    case 'undo_refusal':
      return undoRefusal(request);
    case 'revoke_unattended':
      return revokeUnattendedGrant(request.key);
    case 'show_consent':
      return showConsent(request.id);
    case 'add_device':
      return showNewInvitation();
    case 'remove_device':
      return removeDevice(request.deviceId);
    case 'bring_up':
    case 'continue_on_computer':
    case 'note':
    case 'done':
    case 'decline':
      return onHandoffRequest(request);
    case 'show_page':
      return page && bringForward(page.tabId);
    case 'release_page':
      return page && takeBack(page);
    case 'reconnect':
      return stayConnected();
    case 'unpair':
      return isManaged() ? undefined : changePairing(undefined, false);
  }
}

async function tabToShare(): Promise<PopupView['shareable']> {
  const tab = await currentTab();
  if (tab?.id === undefined || !isShareable(tab) || recordedTabs().includes(tab.id)) return undefined;
  return { tabId: tab.id, title: tab.title ?? '' };
}

/** The tab under the popup. Where the popup is itself open as a tab, it is the web page that was used last. */
async function currentTab(): Promise<chrome.tabs.Tab | undefined> {
  const [tabs, [asTab]] = await Promise.all([
    chrome.tabs.query({ lastFocusedWindow: true }),
    chrome.runtime.getContexts({ contextTypes: ['TAB'], documentUrls: [chrome.runtime.getURL('popup.html')] }),
  ]);
  const latest = () => tabs.filter(isShareable).sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
  return tabs.find(({ active, id }) => active && id !== asTab?.tabId) ?? latest();
}
