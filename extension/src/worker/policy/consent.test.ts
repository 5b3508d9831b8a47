import { expect, test } from 'vitest';
import { consentNeeded, requireRoomForRequest } from './consent';
import { disabledShop, RELAY, SHOP, state } from './example-state.fixture';
import type { GuardState } from './guard';

const HELP = 'https://help.shop.example.com';

test('a granted site and its subdomains need no consent', () => {
  expect(consentNeeded(state(), 'ann', `${HELP}/faq`, SHOP)).toBeUndefined();
});

test("an identity is no grant: the first use asks for the identity's whole site", () => {
  expect(consentNeeded(state(), 'bob', `${HELP}/faq`, SHOP)).toEqual({
    agentId: 'bob',
    site: 'shop.example.com',
    origin: SHOP,
  });
});

test("a revoked subdomain is asked for by itself, despite all sites and its parent's grant", () => {
  const revoked = { agentId: 'ann', site: 'help.shop.example.com', answer: 'revoked' } as const;
  const rules = state({ allSites: true, answers: [...state().answers, revoked] });

  expect(consentNeeded(rules, 'ann', `${HELP}/faq`, SHOP)).toEqual({
    agentId: 'ann',
    site: revoked.site,
    origin: HELP,
  });
});

test('"Allow all sites" still asks for a local address', () => {
  const local = 'http://localhost:3000';

  expect(consentNeeded(state({ allSites: true }), 'ann', local, local)?.site).toBe('localhost:3000');
});

test.each<[string, string, Partial<GuardState>, code: string]>([
  ['a denied site', SHOP, { answers: [{ agentId: 'ann', site: 'example.com', answer: 'deny' }] }, 'consent_denied'],
  ["a disabled identity's site", SHOP, { identities: disabledShop }, 'identity_inactive'],
  ['the relay', RELAY, {}, 'url_not_allowed'],
  ["the browser's own pages", 'chrome://settings', {}, 'url_not_allowed'],
  ['a file', 'file:///etc/hosts', {}, 'url_not_allowed'],
  ['a public suffix', 'https://co.uk', {}, 'url_not_allowed'],
])('an agent cannot ask for %s', (_, url, more, code) => {
  expect(() => consentNeeded(state(more), 'ann', url, url)).toThrow(expect.objectContaining({ code }));
});

test('each agent can have ten requests waiting', () => {
  const ten = Array.from({ length: 10 }, (_, i) => ({ id: `${i}`, agentId: 'ann', site: `${i}.example`, origin: '' }));

  expect(() => requireRoomForRequest(ten.slice(1), 'ann')).not.toThrow();
  expect(() => requireRoomForRequest(ten, 'bob')).not.toThrow();
  expect(() => requireRoomForRequest(ten, 'ann')).toThrow(expect.objectContaining({ code: 'rate_limited' }));
});
