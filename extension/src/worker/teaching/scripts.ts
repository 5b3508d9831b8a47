import * as v from 'valibot';
import { withTimeout } from '../../common/timeout';
import { answerEditorRequests } from '../../page/main-world/code-editors';
import { stopRecorder } from '../../page/serialized/teaching';
import { EDITOR_TEXT, EDITOR_TEXT_REQUEST } from '../../protocol/page-events';
import { RecorderReport } from '../../protocol/teaching';
import { changeRegisteredScripts, injectUntilRun } from '../driver/injections';
import { recordedTabs, recording } from '../state/teaching';

// Starts and stops the recorder in documents.

const ID = 'recorder';
const FILES = ['recorder.js'];
/** A frame that is frozen or shows a dialog runs no script. */
const STOP_TIMEOUT_MS = 1000;

let updating = Promise.resolve();
let registeredSite: string | undefined;

/** Starts the recorder in one frame of a tab, or in all. Idempotent. Rejects if Chrome allows no script there. */
export async function injectRecorder(tabId: number, frameId?: number): Promise<void> {
  const target = frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  const args: [string, string] = [EDITOR_TEXT_REQUEST, EDITOR_TEXT];
  await Promise.all([
    injectUntilRun({ target, files: FILES }, () => recordedTabs().includes(tabId)),
    chrome.scripting.executeScript({
      target,
      world: 'MAIN',
      injectImmediately: true,
      func: answerEditorRequests,
      args,
    }),
  ]);
}

/** Stops a tab's recorders, and returns their last reports. */
export async function stopRecorders(tabId: number): Promise<{ frameId: number; report: RecorderReport }[]> {
  const stopIn = (target: chrome.scripting.InjectionTarget) =>
    withTimeout(
      chrome.scripting.executeScript({ target, func: stopRecorder, injectImmediately: true }).catch(() => []),
      STOP_TIMEOUT_MS,
    );
  // The top frame separately, so that a frozen frame does not keep its report back.
  const results = await Promise.all([stopIn({ tabId }), stopIn({ tabId, allFrames: true })]);
  return results
    .flatMap((injections) => injections ?? [])
    .flatMap(({ frameId, result }) => (v.is(RecorderReport, result) ? [{ frameId, report: result }] : []));
}

/**
 * A script that is injected when a document arrives can miss its first input. Chrome runs a registered script earlier,
 * but by site and not by tab, so the recorder stops at once in a tab that is not recorded.
 */
export function registerRecorder(): Promise<void> {
  updating = updating.then(updateRegistration).catch(console.error);
  return updating;
}

async function updateRegistration(): Promise<void> {
  const site = recordedTabs().length > 0 ? (recording.value?.site ?? '') : '';
  if (site === registeredSite) return;
  const exists = (await chrome.scripting.getRegisteredContentScripts({ ids: [ID] })).length > 0;
  // A site has a port only if it is an address or localhost.
  const matches = [/:\d+$/.test(site) ? `*://${site.replace(/:\d+$/, '')}/*` : `*://*.${site}/*`];
  if (exists) await changeRegisteredScripts(() => chrome.scripting.unregisterContentScripts({ ids: [ID] }));
  if (site !== '')
    await changeRegisteredScripts(() =>
      chrome.scripting.registerContentScripts([
        { id: ID, js: FILES, matches, runAt: 'document_start', allFrames: true, persistAcrossSessions: false },
      ]),
    );
  registeredSite = site;
}
