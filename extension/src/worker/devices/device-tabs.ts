import { withTimeout } from '../../common/timeout';
import { deviceTabOf } from '../driver/debugger';
import type { Tab } from '../driver/tab';
import type { Handoff } from '../policy/ledger';
import { deviceHandoffAt, heldTabs } from '../state/holds';
import { beforeLoading } from '../windows/popups';
import { DeviceTab } from './device-tab';

/** How long a new pop-up waits for the debugger before it loads. */
const PREPARE_TIMEOUT_MS = 1500;

const deviceTabs = new WeakMap<Tab, DeviceTab>();

/** Prepares each tab that a device may use, and locks those that are in front on the computer. */
export function syncDeviceTabs(): void {
  for (const tabId of heldTabs().filter(deviceHandoffAt)) deviceTabAt(tabId).lock.refresh();
}

/** A handoff's page and its pop-ups, oldest first. */
export function deviceTabsOf(handoff: Handoff): DeviceTab[] {
  return heldTabs()
    .filter((tabId) => deviceHandoffAt(tabId) === handoff)
    .map(deviceTabAt);
}

/** Whether a press in this tab's banner may have come from the device, whose input Chrome cannot tell from a hand's. */
export function hasRecentDeviceInput(tabId: number): boolean {
  return deviceHandoffAt(tabId) !== undefined && deviceTabAt(tabId).lock.isLifted;
}

function deviceTabAt(tabId: number): DeviceTab {
  const tab = deviceTabOf(tabId);
  const known = deviceTabs.get(tab);
  if (known) return known;
  const deviceTab = new DeviceTab(tab);
  deviceTabs.set(tab, deviceTab);
  // A pop-up may show a dialog or ask for a login as it loads.
  beforeLoading(tabId, tab.ended, async (popupId) => {
    if (deviceHandoffAt(popupId)) await withTimeout(deviceTabAt(popupId).prepare(), PREPARE_TIMEOUT_MS);
  });
  return deviceTab;
}
