import { passkeyHostOf } from '../../common/devices/links';
import type { Device } from '../../protocol/wire';
import { dropSessions } from './device-sessions';
import { Stored } from './stored';
import { workspace } from './workspace';

/** A phone, or another web browser, that the person has added. Field names are stored: do not rename. */
export interface StoredDevice extends Device {
  /** The host name that the passkey belongs to. */
  host: string;
  credentialId: string;
  /** The passkey's public key, in COSE form. */
  publicKey: string;
  /** A secret that only this extension and the passkey hold. */
  userHandle: string;
}

/** An Add a phone link. */
export interface Invitation {
  readonly id: string;
  readonly secret: string;
  readonly expiresAt: number;
  /** Set once the link has been used. */
  deviceName?: string;
}

const devices = new Stored<StoredDevice[]>('local', 'devices', []);
export const invitations = new Stored<Invitation[]>('local-if-managed', 'invitations', []);

export function allDevices(): readonly StoredDevice[] {
  return devices.value;
}

export function deviceById(id: string): StoredDevice | undefined {
  return devices.value.find((device) => device.id === id);
}

/** The host name of the relay's links, if it can have passkeys. */
export function passkeyHost(): string | undefined {
  return workspace.value && passkeyHostOf(workspace.value.publicUrl);
}

/** The devices as the relay may know them: without keys. */
export function deviceList(): Device[] {
  return devices.value.map(({ id, name, addedAt, lastUsedAt }) => ({ id, name, addedAt, lastUsedAt }));
}

export function addDevice(device: StoredDevice): void {
  devices.update((all) => all.push(device));
}

export function recordDeviceUse(device: StoredDevice, lastUsedAt: number): void {
  devices.update(() => Object.assign(device, { lastUsedAt }));
}

export function removeDevice(id: string): void {
  if (!deviceById(id)) return;
  devices.set(devices.value.filter((device) => device.id !== id));
  dropSessions(({ deviceId }) => deviceId === id);
}

export function forgetAllDevices(): void {
  devices.set([]);
  invitations.set([]);
  dropSessions(() => true);
}
