import { siteOf } from '../../common/site';
import { sleep, withTimeout } from '../../common/timeout';
import type { RecordedEvent, RecorderReport, TabEvent } from '../../protocol/teaching';
import { handedOverPageAt } from '../state/holds';
import { pageOfTab } from '../state/pages';
import { recordedTabs, recording } from '../state/teaching';
import { valuesToMaskAt } from '../state/vault';
import { isRelayUrl } from '../state/workspace';
import { createTab } from '../windows/agent-tabs';
import { bringForward } from '../windows/focus';
import { addEvents } from './event-log';
import { maskEvent } from './masking';
import { injectRecorder, registerRecorder, stopRecorders } from './scripts';

// Starts, finishes and discards the recording of a task.

const REVIEW_PAGE = 'teach.html';
const INJECTION_TIMEOUT_MS = 2000;
const LOAD_TIMEOUT_MS = 3000;
const POLL_INTERVAL_MS = 50;

let finishing: Promise<void> | undefined;

/** Rejects with a message for the person. */
export async function startTeaching(tab: chrome.tabs.Tab | undefined): Promise<void> {
  const { id: tabId, url = '' } = tab ?? {};
  const site = siteOf(url);
  if (tabId === undefined || site === undefined || isRelayUrl(url))
    throw new Error('Baton can record only a web page. Open the page where the task begins, in a tab of your own.');
  if (pageOfTab(tabId) || handedOverPageAt(tabId))
    throw new Error('This tab is an agent’s. Take it back, or open the site in a new tab.');
  if (recording.value) throw new Error('Save or discard the task that you have recorded first.');
  recording.set({
    id: crypto.randomUUID(),
    tabIds: [tabId],
    site,
    events: [],
    digests: [],
    isFull: false,
    mayHaveGap: false,
  });
  recordTabEvent(tabId, { kind: 'navigated', at: Date.now(), url });
  await registerRecorder();
  try {
    await withTimeout(injectRecorder(tabId, 0), INJECTION_TIMEOUT_MS);
  } catch {
    await discardTeaching();
    throw new Error('Chrome does not let Baton record this page.');
  }
  void injectRecorder(tabId).catch(() => {});
  await bringForward(tabId);
}

export function recordTabEvent(tabId: number, event: TabEvent | { kind: 'download'; at: number }): void {
  record(tabId, [{ ...event, tabId, frameId: 0 }]);
}

export function recordReport(tabId: number, frameId: number, { events, digests }: RecorderReport): void {
  const isTop = frameId === 0;
  const own = events.map((event) => (event.kind === 'state' && !isTop ? { ...event, page: undefined } : event));
  record(
    tabId,
    own.map((event) => ({ ...event, tabId, frameId })),
    digests,
  );
}

function record(tabId: number, events: RecordedEvent[], digests?: RecorderReport['digests']): void {
  if (!recordedTabs().includes(tabId) || recording.value?.isFull) return;
  recording.update((value) => value && addEvents(value, events, digests));
  if (recording.value?.isFull) finishTeaching().catch(console.error);
}

/** Stops recording, and shows the review page unless `quietly`. */
export function finishTeaching({ quietly = false } = {}): Promise<void> {
  finishing ??= stopRecording()
    .then(() => (quietly || !recording.value ? undefined : showReview()))
    .finally(() => {
      finishing = undefined;
    });
  return finishing;
}

async function stopRecording(): Promise<void> {
  const id = recording.value?.id;
  await Promise.all(
    recordedTabs().map(async (tabId) => {
      await awaitLoad(tabId);
      for (const { frameId, report } of await stopRecorders(tabId)) recordReport(tabId, frameId, report);
    }),
  );
  const { secrets } = await valuesToMaskAt();
  const { value } = recording;
  if (!value || value.id !== id) return;
  const events = value.events.map((event) => maskEvent(event, [], secrets));
  recording.set({ ...value, events, tabIds: [], digests: [] });
}

/** The person presses Finish right after their last click. */
async function awaitLoad(tabId: number): Promise<void> {
  const isLoading = async () => (await chrome.tabs.get(tabId).catch(() => undefined))?.status === 'loading';
  const deadline = performance.now() + LOAD_TIMEOUT_MS;
  while (performance.now() < deadline && (await isLoading())) await sleep(POLL_INTERVAL_MS);
}

export async function showReview(): Promise<void> {
  const url = chrome.runtime.getURL(REVIEW_PAGE);
  const [open] = await chrome.runtime.getContexts({ contextTypes: ['TAB'], documentUrls: [url] });
  await bringForward(open?.tabId ?? (await createTab(url, true)));
}

export async function discardTeaching(): Promise<void> {
  const tabIds = recordedTabs();
  recording.set(undefined);
  await Promise.all(tabIds.map(stopRecorders));
}
