import { expect, test } from 'vitest';
import { browserOfConsent, consentId, deviceLink, parseDeviceFragment, passkeyHostOf } from './links';

const SECRET = `${'a-B_9'.repeat(8)}xyz`;

test.each([{ browserId: 'b_1' }, { browserId: 'b_1', invitation: { id: 'i2', secret: SECRET } }])(
  'a link for %j has all of that in its fragment, and nothing elsewhere',
  (link) => {
    const { origin, pathname, search, hash } = new URL(deviceLink('https://baton.example.com', link));

    expect(origin + pathname + search).toBe('https://baton.example.com/device');
    expect(parseDeviceFragment(hash)).toEqual(link);
  },
);

test.each([
  '',
  '#',
  '#b_1.',
  '#b_1.i2',
  `#b_1.i2.${SECRET.slice(1)}`,
  `#b_1.i2.${SECRET}.`,
  `#.i2.${SECRET}`,
  '#../h/x',
])('the fragment "%s" is not a link', (fragment) => expect(parseDeviceFragment(fragment)).toBeUndefined());

test("a consent request's id names its browser, unless an older extension made it", () => {
  expect(browserOfConsent(consentId('c123', 'b_1'))).toBe('b_1');
  expect(browserOfConsent('c123')).toBeUndefined();
});

test.each([
  ['https://baton.example.com', 'baton.example.com'],
  ['https://Baton.example.com:8443', 'baton.example.com'],
  ['https://1.example.com', '1.example.com'],
  ['http://localhost:8080', 'localhost'],
  ['http://baton.example.com', undefined],
  ['http://127.0.0.1:8080', undefined],
  ['https://192.0.2.1', undefined],
  ['https://[::1]:8443', undefined],
])('passkeys for %s belong to %s', (publicUrl, host) => {
  expect(passkeyHostOf(publicUrl)).toBe(host);
});
