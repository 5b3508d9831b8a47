import * as v from 'valibot';
import { webUrl } from '../../common/site';
import { stopWatcher } from '../../page/serialized/handoff';
import { NEW_FRAME, Report } from '../../protocol/messages';
import { injectUntilRun } from '../driver/injections';
import { heldTabs, personsPageAt } from '../state/holds';
import { pageOfTab } from '../state/pages';
import { endHoldsExcept, noteHeld } from '../state/vault';
import { identityById, isRelayUrl } from '../state/workspace';
import { PROMPT_SCRIPT, registerPromptScript } from './prompt-script';
import { receive } from './reports';

/** A frame that is frozen or shows a dialog runs no script. Chrome runs ours there once it can. */
const PATIENCE_MS = 1000;

/** Starts to note what the person enters in one frame of a held tab, or in all. Asking again does no harm. */
export async function watchEdits(tabId: number, frameId?: number): Promise<void> {
  const target = frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  const isHeld = () => heldTabs().includes(tabId);
  await Promise.all([
    noteHold(tabId),
    patiently(injectUntilRun({ target, files: ['watcher.js'] }, isHeld)),
    patiently(injectUntilRun({ target, files: [PROMPT_SCRIPT], world: 'MAIN' }, isHeld)),
  ]);
}

/** Stops, and resolves once the vault has the last of what was entered. */
export async function stopWatchingEdits(tabId: number): Promise<void> {
  const ended = endHoldsExcept(heldTabs().flatMap((held) => identityHeldAt(held) ?? [])).then(registerPromptScript);
  const frames = (await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
  // Each frame by itself, so that a frozen one holds up no other. Then those that Chrome does not list.
  const targets = [...frames.map(({ frameId }) => ({ tabId, frameIds: [frameId] })), { tabId, allFrames: true }];
  await Promise.all([ended, ...targets.map((target) => patiently(stopIn(target)))]);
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
  return (personsPageAt(tabId) ?? pageOfTab(tabId))?.identityId;
}

async function noteHold(tabId: number): Promise<void> {
  const identityId = identityHeldAt(tabId);
  if (identityId === undefined) return;
  // First without the tab's address, so that the hold is there before any report.
  await noteHeld(identityId, tabId, identityById(identityId)?.origins ?? []);
  const url = webUrl((await chrome.tabs.get(tabId).catch(() => undefined))?.url ?? '');
  if (url && !isRelayUrl(url.href) && heldTabs().includes(tabId)) await noteHeld(identityId, tabId, [url.origin]);
  void registerPromptScript();
}

/** Chrome refuses for a frame that has gone, an error page or another extension's frame. No agent reads those. */
async function patiently(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(() => {}), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

// Chrome tells of no navigation in a frame that its parent writes before it has loaded, so the parent's watcher does.
export function onNewFrameMessage(message: unknown, { id, tab }: chrome.runtime.MessageSender): void {
  if (message !== NEW_FRAME || id !== chrome.runtime.id || tab?.id === undefined) return;
  if (heldTabs().includes(tab.id)) void watchEdits(tab.id);
}
