import { expect, test } from 'vitest';
import { PROXY_SCRIPT } from './link-local';

const routeFor = (addresses: string) =>
  new Function('dnsResolveEx', `${PROXY_SCRIPT}; return FindProxyForURL('http://host/', 'host');`)(() => addresses);

test.each(['169.254.0.9', '203.0.113.7;169.254.0.9', 'fe80::9', '::ffff:a9fe:9', 'fd00:ec2::254', ''])(
  'the proxy script blocks a name with the addresses "%s"',
  (addresses) => expect(routeFor(addresses)).toMatch(/^PROXY [^;]+$/),
);

test.each(['203.0.113.7', '10.0.0.9;2001:db8::9', '127.0.0.1', '1.169.254.9'])(
  'the proxy script leaves a name with the addresses "%s" to the other rules',
  (addresses) => expect(routeFor(addresses)).toBe('DIRECT'),
);
