import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import cases from '../../../shared-protocol/cases/site-coverage.json';
import { coveringOrigin, isPrivate, isSameServer, siteOf } from './site';

const covers = (origin, url) => coveringOrigin([origin], url) !== undefined;
const label = fc.stringMatching(/^[a-v][a-z0-9]{0,8}$/);
const seeded = { seed: 7331 };

describe('a site', () => {
  test.each([
    ['https://www.Example.com./path', 'example.com'],
    ['https://shop.example.co.uk:8443', 'shop.example.co.uk'],
    ['https://www.gov.uk', 'www.gov.uk'],
    ['https://bücher.example', 'xn--bcher-kva.example'],
    ['http://intranet', 'intranet'],
    ['http://localhost', 'localhost:80'],
    ['https://[::1]', '[::1]:443'],
    ['http://0x7f.1:3000', '127.0.0.1:3000'],
  ])('of %s is %s', (origin, site) => expect(siteOf(origin)).toBe(site));

  test.each(['https://com', 'https://co.uk', 'https://github.io', 'file:///etc', 'javascript:1', 'example.com', ''])(
    'is undefined for %j',
    (origin) => expect(siteOf(origin)).toBeUndefined(),
  );
});

describe('an origin', () => {
  test.each(cases)('$origin covers $url: $covered', ({ origin, url, covered }) =>
    expect(covers(origin, url)).toBe(covered),
  );

  test('covers every subdomain, and no host that only ends or starts alike', () => {
    fc.assert(
      fc.property(label, label, (name, extra) => {
        const origin = `https://${name}.example`;
        expect(covers(origin, `http://${extra}.${name}.example/`)).toBe(true);
        expect(covers(origin, `https://${extra}${name}.example/`)).toBe(false);
        expect(covers(origin, `https://${name}.example.${extra}.test/`)).toBe(false);
        expect(covers(`https://${extra}.${name}.example`, origin)).toBe(false);
      }),
      seeded,
    );
  });

  test('that is an address or localhost covers one port', () => {
    const port = fc.integer({ min: 1, max: 65535 });
    fc.assert(
      fc.property(fc.oneof(fc.ipV4(), fc.constantFrom('localhost', '[::1]')), port, port, (host, own, other) => {
        expect(covers(`http://${host}:${own}`, `https://${host}:${own}/`)).toBe(true);
        expect(covers(`http://${host}:${own}`, `http://${host}:${other}/`)).toBe(own === other);
      }),
      seeded,
    );
  });
});

describe('a host', () => {
  const isPrivateHost = (host) => isPrivate(new URL(`http://${host}`));

  test.each(
    'localhost. app.localhost 127.9.9.9 0.0.0.0 2130706433 10.1.2.3 100.64.0.1 169.254.1.1 172.31.0.1 192.168.0.1 [::1] [fd00::1] [fe80::1] [::ffff:192.168.0.1]'.split(
      ' ',
    ),
  )('such as %s is private', (host) => expect(isPrivateHost(host)).toBe(true));

  test.each('example.com 10.example.com localhost.example.com 172.32.0.1 100.128.0.1 [2001:db8::1] [fd::1]'.split(' '))(
    'such as %s is not private',
    (host) => expect(isPrivateHost(host)).toBe(false),
  );

  test('on loopback is the same server under any name, on the same port', () => {
    const relay = new URL('http://127.0.0.1:7331');
    expect(isSameServer(relay, new URL('http://localhost:7331/h/x'))).toBe(true);
    expect(isSameServer(relay, new URL('http://[::ffff:127.0.0.1]:7331'))).toBe(true);
    expect(isSameServer(relay, new URL('http://127.0.0.1:7332'))).toBe(false);
  });
});
