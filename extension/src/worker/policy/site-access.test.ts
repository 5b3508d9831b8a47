import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { SiteAnswer } from '../../protocol/screens';
import { decide, isGrant, replaces, type SiteRules } from './site-access';

const seeded = { seed: 7331, numRuns: 500 };
const HOSTS = ['example.com', 'wiki.example.com', 'a.wiki.example.com', 'ki.example.com', 'example.net'];
const NONE: SiteRules = { allSites: false, answers: [], identities: [], relayAddresses: ['https://baton.example.com'] };

const isUnder = (host: string, site: string) => `.${host}`.endsWith(`.${site}`);
const identity = (host: string, active: boolean) => ({ id: host, name: host, origins: [`https://${host}`], active });
const kindAt = (rules: SiteRules, host: string) => decide(rules, 'ann', `https://${host}/page`).kind;
const said = (answer: SiteAnswer['answer'], site: string): SiteAnswer => ({ agentId: 'ann', site, answer });

/** The rules once the person has given these answers, in order. */
function after(rules: SiteRules, ...answers: SiteAnswer[]): SiteRules {
  const add = (all: readonly SiteAnswer[], next: SiteAnswer) => [...all.filter((old) => !replaces(next, old)), next];
  return { ...rules, answers: answers.reduce(add, rules.answers) };
}

const host = fc.constantFrom(...HOSTS);
const answer = fc.record<SiteAnswer>({
  agentId: fc.constantFrom('ann', 'ann', 'bob'),
  site: host,
  answer: fc.constantFrom('once', 'always', 'deny', 'revoked'),
});
const history = fc.array(answer, { maxLength: 8 });
const anyRules = fc
  .tuple(fc.boolean(), history, fc.array(fc.tuple(host, fc.boolean()), { maxLength: 3 }))
  .map(([allSites, answers, identities]) =>
    after({ ...NONE, allSites, identities: identities.map((facts) => identity(...facts)) }, ...answers),
  );

describe('whatever was answered before', () => {
  test('a refusal overrides all sites and every later answer but a grant for the same site', () => {
    fc.assert(
      fc.property(anyRules, host, fc.constantFrom('deny', 'revoked'), history, (rules, site, no, later) => {
        const others = later.filter((next) => !(isGrant(next) && next.agentId === 'ann' && next.site === site));
        expect(kindAt(after({ ...rules, allSites: true }, said(no, site), ...others), site)).not.toBe('allowed');
      }),
      seeded,
    );
  });

  test('Deny ends the use of every subdomain, and changes nothing elsewhere', () => {
    fc.assert(
      fc.property(anyRules, host, host, (rules, site, other) => {
        const before = kindAt(rules, other);
        const expected = isUnder(other, site) && before !== 'disabled' ? 'denied' : before;
        expect(kindAt(after(rules, said('deny', site)), other)).toBe(expected);
      }),
      seeded,
    );
  });

  test('a grant allows its site unless that is disabled, and a refusal applies again when Allow once ends', () => {
    fc.assert(
      fc.property(anyRules, host, fc.constantFrom('once', 'always'), (rules, site, yes) => {
        const before = kindAt(rules, site);
        const allowed = after(rules, said(yes, site));
        expect(kindAt(allowed, site)).toBe(before === 'disabled' ? before : 'allowed');
        if (yes === 'once' && before !== 'allowed') {
          expect(kindAt({ ...allowed, answers: allowed.answers.slice(0, -1) }, site)).toBe(before);
        }
      }),
      seeded,
    );
  });

  test('a disabled identity overrides every answer and every wider identity', () => {
    fc.assert(
      fc.property(anyRules, host, (rules, site) => {
        const wider = rules.identities.filter(({ name }) => name !== site);
        expect(kindAt({ ...rules, identities: [...wider, identity(site, false)] }, `x.${site}`)).toBe('disabled');
      }),
      seeded,
    );
  });

  test("neither the order of storage nor another agent's answers count, and the relay is never allowed", () => {
    fc.assert(
      fc.property(anyRules, host, (rules, site) => {
        const answers = rules.answers.filter(({ agentId }) => agentId === 'ann').reverse();
        const identities = [...rules.identities].reverse();
        expect(kindAt({ ...rules, answers, identities }, site)).toBe(kindAt(rules, site));
        expect(kindAt(rules, 'baton.example.com')).toBe('never');
      }),
      seeded,
    );
  });
});

test('a later grant for a subdomain is an exception to a Deny, until it is revoked', () => {
  const rules = after(NONE, said('deny', 'example.com'), said('once', 'wiki.example.com'));
  expect(HOSTS.map((name) => kindAt(rules, name))).toEqual(['denied', 'allowed', 'allowed', 'denied', 'ask']);
  expect(kindAt(after(rules, said('revoked', 'wiki.example.com')), 'wiki.example.com')).toBe('denied');
});

test('an active identity stays usable under a disabled parent, and beside a disabled one for the same site', () => {
  const identities = [false, true].map((active) => identity('wiki.example.com', active));
  const rules = { ...NONE, allSites: true, identities: [identity('example.com', false), ...identities] };
  expect(HOSTS.map((name) => kindAt(rules, name))).toEqual(['disabled', 'allowed', 'allowed', 'disabled', 'allowed']);
});

test('all sites leaves out local addresses, and an answer for one is for one port', () => {
  const rules = after({ ...NONE, allSites: true }, said('deny', 'localhost:3000'), said('always', 'localhost:80'));
  const kinds = ['3000', '80', '300'].map((port) => decide(rules, 'ann', `http://localhost:${port}`).kind);
  expect(kinds).toEqual(['denied', 'allowed', 'ask']);
});
