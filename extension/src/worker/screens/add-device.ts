import { deviceLink } from '../../common/devices/links';
import type { AddDeviceView } from '../../protocol/screens';
import { createInvitation, hasRoomForDevice, openInvitation } from '../devices/invitations';
import { isOnline } from '../relay/connection';
import { invitations, passkeyHost } from '../state/devices';
import { pairing } from '../state/pairing';
import { relayNow } from '../state/relay-clock';
import { workspace } from '../state/workspace';
import { createTab } from '../windows/agent-tabs';
import { bringForward } from '../windows/focus';

export function addDeviceView(invitationId: string): AddDeviceView {
  const { publicUrl = '', servesDevices } = workspace.value ?? {};
  const { deviceName } = invitations.value.find(({ id }) => id === invitationId) ?? {};
  const invitation = openInvitation(invitationId);
  if (deviceName) return { state: 'added', deviceName };
  if (!pairing.value || !workspace.value) return { state: 'offline' };
  if (!servesDevices) return { state: 'update_relay' };
  if (!passkeyHost()) return { state: 'needs_https', publicUrl };
  if (!hasRoomForDevice()) return { state: 'full' };
  if (!invitation) return { state: 'expired' };
  const link = deviceLink(publicUrl, { browserId: pairing.value.browserId, invitation });
  const expiresAt = Math.round((invitation.expiresAt - relayNow() + Date.now()) / 1000) * 1000;
  return { state: 'open', link, expiresAt, isOnline: isOnline() };
}

/** Shows a new Add a phone link, in that tab or else in a new one. */
export async function showNewInvitation(tabId?: number): Promise<void> {
  const url = chrome.runtime.getURL(`add-device.html?request=${createInvitation().id}`);
  if (tabId === undefined) await bringForward(await createTab(url, true));
  else await chrome.tabs.update(tabId, { url });
}
