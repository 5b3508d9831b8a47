import * as v from 'valibot';
import { webUrl } from '../../common/site';
import { withTimeout } from '../../common/timeout';
import { stopWatcher } from '../../page/serialized/handoff';
import { NEW_FRAME, Report } from '../../protocol/messages';
import { injectUntilRun } from '../driver/injections';
import { handedOverPageAt, heldTabs } from '../state/holds';
import { pageOfTab } from '../state/pages';
import { addTabToHold, endHoldsExcept } from '../state/vault';
import { identityById, isRelayUrl } from '../state/workspace';
import { PROMPT_SCRIPT, registerPromptScript } from './prompt-script';
import { receive } from './reports';

/** A frame that is frozen or shows a dialog runs no script. Chrome runs ours there once it can. */
const INJECTION_TIMEOUT_MS = 1000;

/** Starts recording what the person enters in one frame of a held tab, or in all. Idempotent. */
export async function watchEdits(tabId: number, frameId?: number): Promise<void> {
  const target = frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  const isHeld = () => heldTabs().includes(tabId);
  await Promise.all([
    recordHold(tabId),
    awaitInjection(injectUntilRun({ target, files: ['watcher.js'] }, isHeld)),
    awaitInjection(injectUntilRun({ target, files: [PROMPT_SCRIPT], world: 'MAIN' }, isHeld)),
  ]);
}

/** Stops, and resolves once the vault has the last of what was entered. */
export async function stopWatchingEdits(tabId: number): Promise<void> {
  const ended = endHoldsExcept(heldTabs().flatMap((held) => identityHeldAt(held) ?? [])).then(registerPromptScript);
  const frames = (await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
  // Each frame separately, so that a frozen one blocks no other. `allFrames` reaches those that Chrome does not list.
  const targets = [...frames.map(({ frameId }) => ({ tabId, frameIds: [frameId] })), { tabId, allFrames: true }];
  await Promise.all([ended, ...targets.map((target) => awaitInjection(stopIn(target)))]);
}

async function stopIn(target: chrome.scripting.InjectionTarget): Promise<void> {
  const injections = await chrome.scripting.executeScript({
    target,
    func: stopWatcher,
    injectImmediately: true,
  });
  for (const { result } of injections) {
    if (v.is(Report, result?.report)) await receive(result.report, target.tabId, result.origin);
  }
}

function identityHeldAt(tabId: number): string | undefined {
  return (handedOverPageAt(tabId) ?? pageOfTab(tabId))?.identityId;
}

async function recordHold(tabId: number): Promise<void> {
  const identityId = identityHeldAt(tabId);
  if (identityId === undefined) return;
  // First without the tab's address, so that the hold is there before any report.
  await addTabToHold(identityId, tabId, identityById(identityId)?.origins ?? []);
  const url = webUrl((await chrome.tabs.get(tabId).catch(() => undefined))?.url ?? '');
  if (url && !isRelayUrl(url.href) && heldTabs().includes(tabId)) await addTabToHold(identityId, tabId, [url.origin]);
  void registerPromptScript();
}

/** Ignores failures: Chrome refuses removed frames, error pages and other extensions' frames, which no agent reads. */
async function awaitInjection(work: Promise<unknown>): Promise<void> {
  await withTimeout(work, INJECTION_TIMEOUT_MS).catch(() => {});
}

// Chrome reports no navigation for a frame that its parent writes before it loads, so the parent's watcher reports it.
export function onNewFrameMessage(message: unknown, { id, tab }: chrome.runtime.MessageSender): void {
  if (message !== NEW_FRAME || id !== chrome.runtime.id || tab?.id === undefined) return;
  if (heldTabs().includes(tab.id)) void watchEdits(tab.id);
}
