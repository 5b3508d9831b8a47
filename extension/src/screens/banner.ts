import { arrange, arrangementOf } from '../handoff/banners';
import { decline, handBack } from '../handoff/endings';
import { allHandoffs, handoffOfPage, ledger } from '../handoff/handoffs';
import { takeOver } from '../handoff/opening';
import { completePractice, dropPractice, isPractice } from '../handoff/practice';
import { isSecured } from '../handoff/securing';
import { inHandAt } from '../policy/hold';
import { type Page, pageOfTab } from '../policy/pages';
import { openTurnOf, updateTurn } from '../recipes/marks';
import { isOnline } from '../relay/connection';
import { agentName, identitySite } from '../relay/workspace';
import type { BannerView, Requests } from './contract';

const PRACTICE = {
  mode: 'turn',
  agent: 'A pretend agent',
  site: 'this practice page',
  reason: 'The site asks for a code that only you have. Please enter it.',
  phase: 'practice',
  queued: 0,
  undelivered: false,
} as const;

export function bannerView(tabId: number, key: string): BannerView {
  const arrangement = arrangementOf(tabId, key);
  if (arrangement && isPractice(tabId)) return { ...PRACTICE, arrangement };
  const inHand = inHandAt(tabId);
  const page = inHand ?? pageOfTab(tabId);
  if (!arrangement || !page || !(inHand || page.wasHeld)) return { mode: 'gone' };

  const handoff = inHand && handoffOfPage(inHand);
  const turn = handoff && openTurnOf(page);
  const held = handoff?.state === 'opened' ? 'turn' : 'taken_over';
  const waiting = allHandoffs().filter(
    ({ identityId, state }) => identityId === page.identityId && state === 'waiting',
  );
  return {
    mode: inHand ? (isSecured(inHand) ? held : 'securing') : 'working',
    agent: agentName(page.agentId),
    site: identitySite(page.identityId),
    reason: handoff?.reason,
    phase: phaseOf(inHand),
    arrangement,
    queued: waiting.length,
    undelivered: !isOnline() && ledger.value.outbox.length > 0,
    step: turn && { instruction: turn.instruction, ticked: turn.ticked === true },
  };
}

export async function onBannerRequest(request: Requests['banner'], tabId: number, key: string): Promise<void> {
  if (!arrangementOf(tabId, key)) return;
  const inHand = inHandAt(tabId);
  if (request.type === 'arrange') {
    arrange(tabId, request.arrangement);
  } else if (isPractice(tabId)) {
    await (request.type === 'done' ? completePractice(tabId) : dropPractice());
  } else if (request.type === 'take_over') {
    const page = pageOfTab(tabId);
    if (page && !inHand) takeOver(page);
  } else if (request.type === 'tick') {
    const turn = inHand && openTurnOf(inHand);
    if (turn) updateTurn(turn, { ticked: request.ticked });
  } else if (inHand && request.phase === phaseOf(inHand)) {
    await (request.type === 'done' ? handBack(inHand) : decline(inHand, request.note));
  }
}

function phaseOf(inHand: Page | undefined): string {
  return inHand ? (handoffOfPage(inHand)?.id ?? 'taken_over') : 'working';
}
