import { browserOfConsent, type DeviceLink, parseDeviceFragment } from '../common/devices/links';
import type { Subject } from '../protocol/device-handshake';
import { BROWSER_PIPE_PATH, CONSENT_LINK_PATH, HANDOFF_LINK_PATH, HANDOFF_PIPE_PATH } from '../protocol/rules';

/** What this page's address asks for, and the pipe that leads to its browser. */
export interface Route {
  subject: Subject;
  pipeUrl: string;
  /** Present on the page that Add a phone links to. */
  deviceLink?: DeviceLink;
}

/** Undefined for an address that names no browser, such as a link that was cut short. */
export function routeOf({ origin, pathname, hash }: Location): Route | undefined {
  const lastPart = pathname.split('/').filter(Boolean).at(-1) ?? '';
  if (pathname.startsWith(HANDOFF_LINK_PATH))
    return { subject: { kind: 'handoff', secret: lastPart }, pipeUrl: origin + HANDOFF_PIPE_PATH + lastPart };

  const isConsent = pathname.startsWith(CONSENT_LINK_PATH);
  const deviceLink = isConsent ? undefined : parseDeviceFragment(hash);
  const browserId = isConsent ? browserOfConsent(lastPart) : deviceLink?.browserId;
  if (browserId === undefined) return undefined;
  const subject: Subject = isConsent ? { kind: 'consent', requestId: lastPart } : { kind: 'browser' };
  return { subject, pipeUrl: origin + BROWSER_PIPE_PATH + browserId, deviceLink };
}
