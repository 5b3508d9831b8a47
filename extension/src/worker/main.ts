import { stopWatching } from './actions/action';
import { discardAllDownloads, discardDownloadsOfTab } from './actions/downloads/store';
import { LINK_FILTER, onLinkReached, onLinkStarted, takeUpOpenPairingLinks } from './commands/links';
import { clearStaleNotifications, drawAttention, onNotificationClicked } from './commands/notifications';
import { report } from './commands/report';
import { runningCalls } from './commands/running';
import { stayConnected } from './commands/session';
import {
  endSharingIfUnmarked,
  keepOutOfSharedGroup,
  onSharedTabArrived,
  onSharedTabLeaving,
} from './commands/shared-tabs';
import { scheduleSweep, sweep } from './commands/sweep';
import {
  liftGuardSoon,
  onDebuggerDetached,
  onDebuggerEvent,
  onDebuggingCancelled,
  onReleased,
  releaseClosedTab,
} from './driver/debugger';
import { noteLoadError } from './driver/interstitials';
import { chromeEvents } from './driver/subscriptions';
import { onTabRequested } from './driver/tab';
import { noteLostPages, onTabClosed } from './handoff/endings';
import { onNewDocument, secureTabs } from './handoff/hold-tabs';
import { onLookedAt } from './handoff/opening';
import { holdPagesInFront, onPresenceMessage, watchForPerson, watchNewDocument } from './handoff/presence';
import { onStepPressedMessage } from './recipes/person-steps';
import { onScreenConnected, refreshScreens } from './screens/ports';
import { onWatcherMessage } from './secrets/reports';
import { onNewFrameMessage } from './secrets/watch';
import { changed, onChange } from './state/changes';
import { dropSettledRequests } from './state/consent';
import { permissions } from './state/grants';
import { allPages, pageOfTab, updatePage } from './state/pages';
import { pairing } from './state/pairing';
import { loadStored } from './state/stored';
import { ungroupStrays } from './windows/agent-tabs';
import { removeStrayCovers, uncoverSecrets, uncoverWindow } from './windows/cover-tab';
import { noteActivation, noteWherePersonIs } from './windows/focus';
import { serveTabRequest } from './windows/new-tabs';
import { onTabOpened } from './windows/popups';

// Chrome starts the worker anew for any event, and delivers it only to listeners added in this first turn.
const loaded = Promise.all([loadStored(), noteWherePersonIs()]);

function whenLoaded<A extends unknown[]>(listener: (...args: A) => unknown): (...args: A) => void {
  return (...args) => void loaded.then(() => listener(...args)).catch(console.error);
}

// These run at once, without waiting for the stored values.
chrome.debugger.onEvent.addListener(onDebuggerEvent);
chrome.debugger.onDetach.addListener(onDebuggerDetached);
chrome.tabs.onActivated.addListener(liftGuardSoon);
chrome.tabs.onRemoved.addListener(releaseClosedTab);
chrome.tabs.onRemoved.addListener(discardDownloadsOfTab);
chrome.runtime.onStartup.addListener(discardAllDownloads);
chrome.runtime.onInstalled.addListener(discardAllDownloads);
chrome.runtime.onMessage.addListener(onWatcherMessage);
chrome.runtime.onMessage.addListener(onNewFrameMessage);

chrome.runtime.onStartup.addListener(whenLoaded(stayConnected));
chrome.runtime.onInstalled.addListener(whenLoaded(stayConnected));
chrome.runtime.onConnect.addListener((port) => onScreenConnected(port, loaded));
chrome.runtime.onMessage.addListener(whenLoaded(onStepPressedMessage));
chrome.runtime.onMessage.addListener(whenLoaded(onPresenceMessage));
chrome.alarms.onAlarm.addListener(whenLoaded(stayConnected));
chrome.alarms.onAlarm.addListener(whenLoaded(sweep));
chrome.notifications.onClicked.addListener(whenLoaded(onNotificationClicked));
chrome.tabs.onActivated.addListener(whenLoaded(onTabActivated));
chrome.tabs.onCreated.addListener(whenLoaded(keepOutOfSharedGroup));
chrome.tabGroups.onUpdated.addListener(whenLoaded(ungroupStrays));
chrome.tabs.onUpdated.addListener(whenLoaded(endSharingIfUnmarked));
chrome.tabs.onRemoved.addListener(whenLoaded(onTabClosed));
chrome.tabs.onReplaced.addListener(whenLoaded(onTabReplaced));
chrome.windows.onFocusChanged.addListener(whenLoaded(onWindowFocused));
chrome.webNavigation.onCreatedNavigationTarget.addListener(whenLoaded(onTabOpened));
chrome.webNavigation.onBeforeNavigate.addListener(whenLoaded(onSharedTabLeaving));
chrome.webNavigation.onCommitted.addListener(whenLoaded(onSharedTabArrived));
chrome.webNavigation.onErrorOccurred.addListener(whenLoaded(onSharedTabArrived));
chrome.webNavigation.onCommitted.addListener(whenLoaded(onNewDocument));
chrome.webNavigation.onCommitted.addListener(whenLoaded(watchNewDocument));
chrome.webNavigation.onErrorOccurred.addListener(whenLoaded(noteLoadError));
chrome.webNavigation.onBeforeNavigate.addListener(whenLoaded(onLinkStarted), LINK_FILTER);
chrome.webNavigation.onCommitted.addListener(whenLoaded(onLinkReached), LINK_FILTER);
chrome.webNavigation.onErrorOccurred.addListener(whenLoaded(onLinkReached), LINK_FILTER);

chrome.tabs.onRemoved.addListener(chromeEvents.tabRemoved.emit);
chrome.webNavigation.onCommitted.addListener(chromeEvents.committed.emit);
chrome.runtime.onMessage.addListener(chromeEvents.message.emit);

onReleased(uncoverSecrets);
onReleased(stopWatching);
onTabRequested(serveTabRequest);
onDebuggingCancelled(whenLoaded(() => permissions.set({ ...permissions.value, paused: true })));

whenLoaded(start)();

async function start(): Promise<void> {
  // In this order: a call stops before the debugger leaves, and that before anything is shown or told.
  onChange(() => {
    for (const call of runningCalls()) call.recheck();
    dropSettledRequests();
    noteLostPages();
    holdPagesInFront();
    secureTabs();
    watchForPerson();
    drawAttention();
    refreshScreens();
    scheduleSweep();
    void report();
  });
  await forgetClosedTabs();
  changed();
  await report();
  stayConnected();

  await Promise.all([
    // The shortest period that Chrome allows. It revives a worker that has died.
    chrome.alarms.create('revive', { periodInMinutes: 0.5 }),
    // Content scripts share a process with web pages, and have no business with the pairing's secret.
    // Chrome refuses this before version 140, which is why the manifest asks for that.
    chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' }),
    clearStaleNotifications(),
    ungroupStrays(),
    removeStrayCovers(),
    pairing.value ? undefined : takeUpOpenPairingLinks(),
  ]);
}

/** A worker that died as a tab closed never dealt with it. */
async function forgetClosedTabs(): Promise<void> {
  const known = allPages().map(({ tabId }) => tabId);
  const open = new Set((await chrome.tabs.query({})).map(({ id }) => id));
  for (const tabId of known.filter((id) => !open.has(id))) onTabClosed(tabId, { isWindowClosing: true });
  noteLostPages();
}

function onTabActivated(activation: { tabId: number; windowId: number }): void {
  if (noteActivation(activation)) onLookedAt(activation.tabId);
}

async function onWindowFocused(windowId: number): Promise<void> {
  if (windowId === chrome.windows.WINDOW_ID_NONE) return;
  await uncoverWindow(windowId);
  const [tab] = await chrome.tabs.query({ windowId, active: true });
  if (tab?.id !== undefined) onLookedAt(tab.id);
}

function onTabReplaced(tabId: number, oldTabId: number): void {
  const page = pageOfTab(oldTabId);
  if (page) updatePage(page, { tabId });
}
