import { stopWatching } from './actions/action';
import { discardAllDownloads, discardDownloadsOfTab } from './actions/downloads/store';
import { followOpenLinks, LINK_FILTER, onLinkReached, onLinkStarted } from './commands/links';
import { clearStaleNotifications, onNotificationClicked, updateNotifications } from './commands/notifications';
import { reportChanges } from './commands/report';
import { runningCalls } from './commands/running';
import { stayConnected } from './commands/session';
import {
  endSharingIfUnmarked,
  keepOutOfSharedGroup,
  onSharedTabNavigated,
  onSharedTabNavigating,
} from './commands/shared-tabs';
import { scheduleSweep, sweep } from './commands/sweep';
import { refreshDevices } from './devices/connection';
import { syncDeviceTabs } from './devices/device-tabs';
import { stopDeviceScripts } from './devices/scripts';
import {
  liftGuardSoon,
  onDebuggerDetached,
  onDebuggerEvent,
  onDebuggingCancelled,
  onReleased,
  releaseClosedTab,
} from './driver/debugger';
import { guardDocumentRequests } from './driver/document-requests';
import { recordInterstitial } from './driver/interstitials';
import { chromeEvents } from './driver/subscriptions';
import { onTabRequested } from './driver/tab';
import { leaveAbandonedPages, markLostPages, onTabClosed } from './handoff/endings';
import { onNewDocument, secureTabs } from './handoff/hold-tabs';
import { continueOnComputer, onTabInFront } from './handoff/opening';
import { holdPagesInFront, onPresenceMessage, watchForPerson, watchNewDocument } from './handoff/presence';
import { reportOwnTabUsed } from './managed/activity';
import { mayRequestDocument, onResponse, READABLE_REQUESTS } from './managed/private-addresses';
import { startIfManaged } from './managed/start';
import { onStepPressedMessage } from './recipes/person-steps';
import { onScreenConnected, refreshScreens } from './screens/ports';
import { onWatcherMessage } from './secrets/reports';
import { onNewFrameMessage } from './secrets/watch';
import { notifyChanged, onChange } from './state/changes';
import { dropSettledRequests } from './state/consent';
import { permissions } from './state/grants';
import { deviceHandoffAt, heldTabs } from './state/holds';
import { isManaged } from './state/managed';
import { allPages, pageOfTab, updatePage } from './state/pages';
import { loadStored } from './state/stored';
import {
  onRecordedHistoryMoved,
  onRecordedTabClosed,
  onRecordedTabNavigated,
  onRecordedTabNavigating,
  onRecordedTabOpened,
  onRecorderMessage,
  syncTeaching,
} from './teaching/observe';
import { ungroupStrays } from './windows/agent-tabs';
import { removeCoverTab, removeStrayCovers, uncoverWindow } from './windows/cover-tab';
import { loadActiveTabs, recordActivation } from './windows/focus';
import { serveTabRequest } from './windows/new-tabs';
import { onTabOpened } from './windows/popups';

// The service worker's entry point. Chrome wakes the worker only for listeners that are added synchronously here.
const storageLoaded = Promise.all([loadStored().then(startIfManaged), loadActiveTabs()]);

function whenLoaded<A extends unknown[]>(listener: (...args: A) => unknown): (...args: A) => void {
  return (...args) => void storageLoaded.then(() => listener(...args)).catch(console.error);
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
chrome.runtime.onConnect.addListener((port) => onScreenConnected(port, storageLoaded));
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
chrome.webNavigation.onBeforeNavigate.addListener(whenLoaded(onSharedTabNavigating));
chrome.webNavigation.onCommitted.addListener(whenLoaded(onSharedTabNavigated));
chrome.webNavigation.onErrorOccurred.addListener(whenLoaded(onSharedTabNavigated));
chrome.webNavigation.onCommitted.addListener(whenLoaded(onNewDocument));
chrome.webNavigation.onCommitted.addListener(whenLoaded(watchNewDocument));
chrome.webNavigation.onErrorOccurred.addListener(whenLoaded(recordInterstitial));
chrome.webNavigation.onBeforeNavigate.addListener(whenLoaded(onLinkStarted), LINK_FILTER);
chrome.webNavigation.onCommitted.addListener(whenLoaded(onLinkReached), LINK_FILTER);
chrome.webNavigation.onErrorOccurred.addListener(whenLoaded(onLinkReached), LINK_FILTER);

chrome.runtime.onMessage.addListener((message, sender, answer) =>
  onRecorderMessage(message, sender, answer, storageLoaded),
);
chrome.tabs.onRemoved.addListener(whenLoaded(onRecordedTabClosed));
chrome.webNavigation.onCreatedNavigationTarget.addListener(whenLoaded(onRecordedTabOpened));
chrome.webNavigation.onBeforeNavigate.addListener(whenLoaded(onRecordedTabNavigating));
chrome.webNavigation.onCommitted.addListener(whenLoaded(onRecordedTabNavigated));
chrome.webNavigation.onHistoryStateUpdated.addListener(whenLoaded(onRecordedHistoryMoved));
chrome.webNavigation.onReferenceFragmentUpdated.addListener(whenLoaded(onRecordedHistoryMoved));

chrome.tabs.onRemoved.addListener(chromeEvents.tabRemoved.emit);
chrome.webNavigation.onCommitted.addListener(chromeEvents.committed.emit);
chrome.webNavigation.onErrorOccurred.addListener(chromeEvents.loadFailed.emit);
chrome.runtime.onMessage.addListener(chromeEvents.message.emit);

if (isManaged()) {
  chrome.webRequest.onResponseStarted.addListener(whenLoaded(onResponse), READABLE_REQUESTS);
  chrome.webRequest.onBeforeRedirect.addListener(whenLoaded(onResponse), READABLE_REQUESTS);
  chrome.webNavigation.onCommitted.addListener(whenLoaded(reportOwnTabUsed));
  chrome.webNavigation.onHistoryStateUpdated.addListener(whenLoaded(reportOwnTabUsed));
  chrome.tabs.onActivated.addListener(whenLoaded(reportOwnTabUsed));
  guardDocumentRequests((tabId, url) => storageLoaded.then(() => mayRequestDocument(tabId, url)));
}

onReleased(removeCoverTab);
onReleased(stopWatching);
onReleased(stopDeviceScripts);
onTabRequested(serveTabRequest);
onDebuggingCancelled(whenLoaded(onCancelPressed));

whenLoaded(start)();

async function start(): Promise<void> {
  // Order matters: calls stop first, then the debugger detaches, and only then are the UI and the relay updated.
  onChange(() => {
    for (const call of runningCalls()) call.recheck();
    dropSettledRequests();
    markLostPages();
    leaveAbandonedPages();
    holdPagesInFront();
    secureTabs();
    syncDeviceTabs();
    refreshDevices();
    watchForPerson();
    syncTeaching();
    updateNotifications();
    refreshScreens();
    scheduleSweep();
    void reportChanges();
  });
  await forgetClosedTabs();
  notifyChanged();
  await reportChanges();
  stayConnected();

  await Promise.all([
    // The shortest period that Chrome allows. The alarm restarts a stopped worker.
    chrome.alarms.create('revive', { periodInMinutes: 0.5 }),
    // Content scripts share a process with web pages, and must not read the pairing's secret. Chrome refuses this call
    // before version 140, so the manifest requires that version.
    chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' }),
    clearStaleNotifications(),
    ungroupStrays(),
    removeStrayCovers(),
    followOpenLinks(),
  ]);
}

/** Handles the tabs that closed while the worker was stopped. */
async function forgetClosedTabs(): Promise<void> {
  const known = allPages().map(({ tabId }) => tabId);
  const open = new Set((await chrome.tabs.query({})).map(({ id }) => id));
  for (const tabId of known.filter((id) => !open.has(id))) onTabClosed(tabId, { isWindowClosing: true });
  markLostPages();
}

/** Somebody at the computer pressed Cancel on Chrome's debugging bar, which stops agents and devices alike. */
function onCancelPressed(tabId: number): void {
  permissions.set({ ...permissions.value, paused: true });
  const handoff = deviceHandoffAt(tabId);
  if (handoff) continueOnComputer(handoff);
}

function onTabActivated(activation: { tabId: number; windowId: number }): void {
  if (recordActivation(activation)) onTabInFront(activation.tabId);
  // The banner and the lock of a page that a device uses depend on which tab is in front.
  if (heldTabs().some(deviceHandoffAt)) notifyChanged();
}

async function onWindowFocused(windowId: number): Promise<void> {
  if (windowId === chrome.windows.WINDOW_ID_NONE) return;
  await uncoverWindow(windowId);
  const [tab] = await chrome.tabs.query({ windowId, active: true });
  if (tab?.id !== undefined) onTabInFront(tab.id);
}

function onTabReplaced(tabId: number, oldTabId: number): void {
  const page = pageOfTab(oldTabId);
  if (page) updatePage(page, { tabId });
}
