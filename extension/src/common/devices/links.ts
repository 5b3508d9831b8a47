import { DEVICE_PATH } from '../../protocol/rules';

// The addresses that a device opens. Whatever follows `#` never reaches the relay.

export interface DeviceLink {
  browserId: string;
  /** Missing in the address that the page keeps after adding the device. */
  invitation?: { id: string; secret: string };
}

export function deviceLink(publicUrl: string, { browserId, invitation }: DeviceLink): string {
  const parts = invitation ? [browserId, invitation.id, invitation.secret] : [browserId];
  return `${publicUrl}${DEVICE_PATH}#${parts.join('.')}`;
}

/** Undefined for a fragment that was cut short or is not Baton's. */
export function parseDeviceFragment(fragment: string): DeviceLink | undefined {
  const [, browserId, id, secret] = /^#(\w+)(?:\.(\w+)\.([\w-]{43}))?$/.exec(fragment) ?? [];
  if (!browserId) return undefined;
  return id && secret ? { browserId, invitation: { id, secret } } : { browserId };
}

/** A consent request's id names its browser, since the relay knows nothing else by which to route a device. */
export const consentId = (random: string, browserId: string) => `${random}-${browserId}`;
export const browserOfConsent = (id: string): string | undefined => id.split('-')[1];

/** The host name to which passkeys for this address belong. They need https and a name, or `localhost`. */
export function passkeyHostOf(publicUrl: string): string | undefined {
  const { protocol, hostname } = new URL(publicUrl);
  const isAddress = /^[\d.]+$|^\[/.test(hostname);
  return hostname === 'localhost' || (protocol === 'https:' && !isAddress) ? hostname : undefined;
}
