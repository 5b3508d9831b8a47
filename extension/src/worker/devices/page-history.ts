import { mayLeave } from '../driver/before-unload';
import { goBack, goToUrl, historyOf, reload, replaceDocument } from '../driver/navigation';
import type { DeviceTab } from './device-tab';

// A device's Back and Reload. Both may ask whether to leave the page, so `mayUse` is checked again after that.

export async function goBackFrom({ tab, obstacle }: DeviceTab, mayUse: () => boolean): Promise<void> {
  if (!(await mayLeave(tab.id, 'back')) || !mayUse()) return;
  // Without the debugger, Chrome's Back skips pages that no hand has touched. `topUrl` is the last that it saw.
  if (obstacle !== 'no_debugger' && obstacle !== 'certificate') await goBack(tab);
  else await chrome.tabs.goBack(tab.id).catch(() => chrome.tabs.update(tab.id, { url: tab.loads.topUrl }));
}

/** The debugger's reload would send a form again without asking, so the answer to a form is only asked for again. */
export async function reloadPage({ tab, isReady }: DeviceTab, mayUse: () => boolean): Promise<void> {
  const { currentIndex, entries } = await historyOf(tab);
  const entry = entries[currentIndex];
  const isAnswerToForm = entry?.transitionType === 'form_submit';
  const runsScripts = isReady && !tab.crashed;
  if (isAnswerToForm && runsScripts) return void (mayUse() && (await replaceDocument(tab, entry.url)));
  if (!(await mayLeave(tab.id, 'reload')) || !mayUse()) return;
  tab.crashed = false;
  await (isAnswerToForm ? goToUrl(tab, entry.url) : reload(tab));
}
