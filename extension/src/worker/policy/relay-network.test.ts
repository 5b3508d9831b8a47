import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { SiteAnswer } from '../../protocol/screens';
import { consentNeeded } from './consent';
import type { KnownHosts } from './relay-network';
import { decide, type SiteRules } from './site-access';

const seeded = { seed: 7331, numRuns: 500 };
const HOST = 'wiki.example.com';
const PAGE = `https://${HOST}/page`;
const PUBLIC = '203.0.113.7';
const said = (answer: SiteAnswer['answer'], site = 'example.com'): SiteAnswer => ({ agentId: 'ann', site, answer });
const privateGrant: SiteAnswer = { ...said('always'), isPrivate: true };

function rulesWith(addresses: string[] | undefined, more: Partial<SiteRules> = {}) {
  const network: KnownHosts = addresses ? { [HOST]: addresses } : {};
  return { allSites: true, answers: [], identities: [], relayAddresses: ['http://127.0.0.1:7331'], network, ...more };
}

const byte = fc.nat(255);
const anyChoices = fc.record({
  allSites: fc.boolean(),
  answers: fc.subarray([said('always'), said('once', HOST), said('revoked')]),
});
const linkLocal = fc
  .tuple(byte, byte)
  .chain(([c, d]) => fc.constantFrom(`169.254.${c}.${d}`, `::ffff:169.254.${c}.${d}`, `fe80:0:0:0:0:0:${c}:${d}`));
const privateAddress = fc
  .tuple(fc.constantFrom('10.3', '127.0', '172.20', '192.168', '100.64'), byte, byte)
  .chain((parts) => fc.constantFrom(parts.join('.'), `::ffff:${parts.join('.')}`, `fd12::${parts[1]}`, '::1'));

test('nothing allows a link-local address, whether the URL spells it or its name has it among others', () => {
  fc.assert(
    fc.property(anyChoices, linkLocal, (choices, address) => {
      const rules = rulesWith([PUBLIC, address], { ...choices, answers: [...choices.answers, privateGrant] });
      expect(decide(rules, 'ann', PAGE).kind).toBe('never');
      expect(decide(rules, 'ann', `http://${address.includes(':') ? `[${address}]` : address}/`).kind).toBe('never');
    }),
    seeded,
  );
});

test('a name with a private address asks, whatever was allowed while it was public', () => {
  fc.assert(
    fc.property(anyChoices, privateAddress, (choices, address) => {
      const request = consentNeeded(rulesWith([PUBLIC, address], choices), 'ann', PAGE, 'https://example.com');
      expect(request).toEqual({ agentId: 'ann', site: HOST, origin: `https://${HOST}`, isPrivate: true });
    }),
    seeded,
  );
});

test.each([
  ['a public name', rulesWith(undefined), 'allowed'],
  ['a name that was not found', rulesWith([]), 'ask_private'],
  ['a private name that this agent was allowed', rulesWith(['10.0.0.9'], { answers: [privateGrant] }), 'allowed'],
  [
    'a private name that only another agent was allowed',
    rulesWith(['10.0.0.9'], { answers: [said('always'), { ...privateGrant, agentId: 'bob' }] }),
    'ask_private',
  ],
  ['a private name that was denied', rulesWith(['10.0.0.9'], { answers: [said('deny')] }), 'denied'],
])('with all sites allowed: %s', (_, rules, kind) => expect(decide(rules, 'ann', PAGE).kind).toBe(kind));

test("another name for the relay's address and port is refused", () => {
  const rules = rulesWith(['127.0.0.1'], { answers: [privateGrant] });
  expect(decide(rules, 'ann', `http://${HOST}:7331/`).kind).toBe('never');
  expect(decide(rules, 'ann', `http://${HOST}:3000/`).kind).toBe('allowed');
});
