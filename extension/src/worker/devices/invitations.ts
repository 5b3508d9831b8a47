import * as v from 'valibot';
import { randomSecret } from '../../common/devices/bytes';
import type { Channel } from '../../common/devices/channel';
import { FromDevice, type ToDevice } from '../../protocol/device-messages';
import { MAX_DEVICE_NAME_LENGTH, MAX_DEVICES } from '../../protocol/wire';
import { readOperatorInvitation } from '../managed/invitations';
import { addDevice, allDevices, type Invitation, invitations, passkeyHost } from '../state/devices';
import { randomId } from '../state/ids';
import { pairing } from '../state/pairing';
import { relayNow } from '../state/relay-clock';
import { awaitWrites } from '../state/stored';
import { verifyRegistration } from './passkeys';

// Add a phone: a link that is good once, and the device that it adds.

const INVITATION_TTL_MS = 10 * 60_000;
const MAX_INVITATIONS = 5;

export function createInvitation(): Invitation {
  const invitation = { id: randomId('i', 12), secret: randomSecret(), expiresAt: relayNow() + INVITATION_TTL_MS };
  addInvitation(invitation);
  return invitation;
}

/** A used link is kept until it expires, since the operator's file for it may still be there. */
function addInvitation(invitation: Invitation): void {
  const used = invitations.value.filter(({ deviceName, expiresAt }) => deviceName && relayNow() < expiresAt);
  const unused = invitations.value.filter(({ deviceName }) => !deviceName);
  invitations.set([...used, ...[...unused, invitation].slice(-MAX_INVITATIONS)]);
}

/** As `openInvitation`, and also finds one that a managed browser's operator has made. */
export async function findInvitation(id: string): Promise<Invitation | undefined> {
  const fromOperator = await readOperatorInvitation(id);
  if (fromOperator && !invitations.value.some((each) => each.id === id)) addInvitation(fromOperator);
  return openInvitation(id);
}

/** The invitation, unless it is unknown, used or expired. */
export function openInvitation(id: string): Invitation | undefined {
  return invitations.value.find((each) => each.id === id && !each.deviceName && relayNow() < each.expiresAt);
}

export function hasRoomForDevice(): boolean {
  return allDevices().length < MAX_DEVICES;
}

/** Adds the device at the other end of a channel whose keys come from the invitation's secret. */
export async function addInvitedDevice(
  channel: Channel<ToDevice>,
  invitation: Invitation,
  challenge: Uint8Array,
): Promise<void> {
  const userHandle = randomSecret();
  channel.send({ type: 'invited', userHandle, browserName: pairing.value?.browserName ?? '' });
  const registration = v.parse(FromDevice, (await channel.receive()).message);
  const host = passkeyHost();
  if (registration.type !== 'register' || host === undefined) return;
  const passkey = await verifyRegistration(registration, challenge, host);
  // Checked again, since the passkey's prompt may have been open for minutes.
  if (!passkey || !openInvitation(invitation.id) || !hasRoomForDevice()) return channel.send({ type: 'not_added' });

  const name = tidyName(registration.name);
  addDevice({ ...passkey, id: randomId('d_', 12), name, addedAt: relayNow(), host, userHandle });
  invitations.update(() => Object.assign(invitation, { deviceName: name }));
  await awaitWrites();
  channel.send({ type: 'added' });
}

function tidyName(name: string): string {
  const line = name.replace(/[\p{C}\s]+/gu, ' ').trim();
  return line.slice(0, MAX_DEVICE_NAME_LENGTH).toWellFormed() || 'Phone';
}
