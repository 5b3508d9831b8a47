import type { AgentActivity, BannerContent, BannerView, Requests } from '../../protocol/screens';
import { hasRecentDeviceInput } from '../devices/device-tabs';
import { isSecured } from '../handoff/hold-tabs';
import { onPersonActed, takeOverPage } from '../handoff/opening';
import { completePractice, dropPractice, isPractice } from '../handoff/practice';
import type { Handoff } from '../policy/ledger';
import type { Page } from '../policy/pages';
import { isOnline } from '../relay/connection';
import { arrange, arrangementOf, interruptionAt, setInterruption } from '../state/banners';
import { permissions } from '../state/grants';
import { mayUse } from '../state/guard';
import { allHandoffs, handoffOfPage, ledger } from '../state/handoffs';
import { handedOverPageAt, holdsOn, isHeld } from '../state/holds';
import { pageOfTab } from '../state/pages';
import { stepViewOf, tickPersonStep } from '../state/recipe-runs';
import { agentName, identitySite } from '../state/workspace';
import { isFrontTab } from '../windows/focus';
import { currentUrl } from '../windows/page-summary';
import { handoffView, onHandoffRequest } from './handoff';

const PRACTICE: BannerContent = {
  mode: 'handoff',
  queued: false,
  handoff: {
    handoffId: 'practice',
    agent: 'A pretend agent',
    site: 'this practice page',
    reason: 'The site asks for a code that only you have. Please enter it.',
    note: '',
    displayState: 'opened',
    canFinish: true,
    notifies: false,
    pageLost: false,
  },
};

export async function bannerView(tabId: number, key: string): Promise<BannerView> {
  const page = pageOfTab(tabId);
  const url = page ? await currentUrl(page) : '';
  const arrangement = arrangementOf(tabId, key);
  const content = contentAt(tabId, url);
  if (!arrangement || !content) return { mode: 'gone' };
  return { ...content, arrangement, phase: content.mode === 'handoff' ? content.handoff.handoffId : content.mode };
}

export async function onBannerRequest(request: Requests['banner'], tabId: number, key: string): Promise<void> {
  if (!arrangementOf(tabId, key) || hasRecentDeviceInput(tabId)) return;
  const page = pageOfTab(tabId);
  const handedOverPage = handedOverPageAt(tabId);
  const handoff = handedOverPage && handoffOfPage(handedOverPage);
  if (handoff) onPersonActed(handoff.id);

  if (request.type === 'arrange') {
    arrange(tabId, request.arrangement);
  } else if (isPractice(tabId)) {
    if (request.type === 'done') await completePractice(tabId);
    if (request.type === 'decline') dropPractice();
  } else if (request.type === 'tick') {
    if (handedOverPage) tickPersonStep(handedOverPage, request.ticked);
  } else if ('handoffId' in request) {
    await onHandoffRequest(request);
  } else if (request.type === 'dismiss') {
    setInterruption(tabId, undefined);
  } else if (page && !handedOverPage) {
    takeOverPage(page);
  }
}

function contentAt(tabId: number, url: string): BannerContent | undefined {
  if (isPractice(tabId)) return PRACTICE;
  const handedOverPage = handedOverPageAt(tabId);
  const handoff = handedOverPage && handoffOfPage(handedOverPage);
  if (handoff?.deviceSessionId !== undefined)
    return { mode: 'on_device', handoff: handoffView(handoff), isHidden: !isFrontTab(tabId) };
  if (handedOverPage && handoff)
    return isSecured(handedOverPage) ? handoffContent(handedOverPage, handoff) : { mode: 'securing' };

  const page = pageOfTab(tabId);
  const why = interruptionAt(tabId);
  if (why) return { mode: 'interrupted', why, isReleased: !page };
  if (!page?.wasHeld) return undefined;
  return {
    mode: 'agents',
    agent: agentName(page.agentId),
    site: identitySite(page.identityId),
    activity: activityOn(page, url),
    undelivered: !isOnline() && ledger.value.outbox.length > 0,
    nextHandoffId: (holdsOn(page)[0] ?? waitingFor(page).find(({ pageId }) => pageId !== page.id))?.id,
  };
}

function handoffContent(page: Page, handoff: Handoff): BannerContent {
  return {
    mode: 'handoff',
    handoff: handoffView(handoff),
    queued: waitingFor(page).some((other) => other !== handoff),
    step: stepViewOf(page),
  };
}

function activityOn(page: Page, url: string): AgentActivity {
  if (isHeld(page)) return 'locked_out';
  if (handoffOfPage(page)?.state === 'waiting') return 'needs_person';
  if (permissions.value.paused) return 'paused';
  if (!isOnline()) return 'offline';
  return mayUse(page, url) ? 'working' : 'not_allowed';
}

function waitingFor(page: Page): Handoff[] {
  return allHandoffs().filter(({ identityId, state }) => identityId === page.identityId && state === 'waiting');
}
