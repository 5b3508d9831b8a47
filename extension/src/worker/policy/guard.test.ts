import { describe, expect, test } from 'vitest';
import { SHARED_TAB_LEFT } from '../../protocol/wire';
import { BANK, disabledShop, handoff, page, RELAY, SHOP, state } from './example-state.fixture';
import { accessErrorFor, type CallScope, type GuardState, mayUse, ownPage, visibleSummary } from './guard';

const cart = page('cart', 1);
const bobs = page('bobs', 2, { agentId: 'bob' });
const account = page('account', 3, { identityId: 'bank' });
const given = (more: Partial<GuardState> = {}) => state({ pages: [cart, bobs, account], ...more });
const answered = (answer: 'deny' | 'revoked') => [{ agentId: 'ann', site: 'shop.example.com', answer }];
const scope = (more: Partial<CallScope> = {}): CallScope => ({
  agentId: 'ann',
  usesBrowser: true,
  identityId: 'shop',
  pageId: 'cart',
  origins: new Set([SHOP]),
  ...more,
});

const ALLOWED: [string, Partial<GuardState>][] = [
  ['nothing stands in the way', {}],
  ['only "Allow all sites" grants the site', { answers: [], allSites: true }],
  ['the person has a page of another identity', { handoffs: [handoff(account)] }],
  ['a handoff waits, but the person has not come', { handoffs: [handoff(cart, { state: 'waiting' })] }],
];

const REFUSED: [string, Partial<GuardState>, code: string][] = [
  ['the agent has lost its role', { agents: [] }, 'forbidden'],
  ['its role is view', { agents: [{ id: 'ann', name: 'Ann', mayEdit: false }] }, 'forbidden'],
  ['the person has paused agents', { paused: true }, 'paused'],
  ['the person has the page', { handoffs: [handoff(cart)] }, 'person_has_page'],
  ["the person has another agent's page of the identity", { handoffs: [handoff(bobs)] }, 'person_has_page'],
  ['the identity is disabled', { identities: disabledShop }, 'identity_inactive'],
  ['the identity is removed', { identities: [] }, 'identity_inactive'],
  ['the grant has ended', { answers: [] }, 'consent_denied'],
  ['the site is denied despite "Allow all sites"', { answers: answered('deny'), allSites: true }, 'consent_denied'],
  ['the site is revoked despite "Allow all sites"', { answers: answered('revoked'), allSites: true }, 'consent_denied'],
  ['the relay has moved to the site', { relayAddresses: [SHOP] }, 'url_not_allowed'],
];

describe('a call on a page', () => {
  test.each(ALLOWED)('continues when %s', (_, more) => {
    expect(accessErrorFor(given(more), scope())).toBeUndefined();
    expect(mayUse(given(more), cart, `${SHOP}/cart`)).toBe(true);
  });

  test.each(REFUSED)('is refused when %s', (_, more, code) => {
    expect(accessErrorFor(given(more), scope())?.code).toBe(code);
    expect(mayUse(given(more), cart, `${SHOP}/cart`)).toBe(false);
  });

  test('is refused when the page has closed', () => {
    expect(accessErrorFor(given({ pages: [] }), scope())?.code).toBe('page_closed');
  });

  test("is refused when it loses any one of its origins, such as a frame's", () => {
    expect(accessErrorFor(given(), scope({ origins: new Set([SHOP, BANK]) }))?.code).toBe('consent_denied');
  });

  test("cannot rely on another agent's grant", () => {
    expect(accessErrorFor(given(), scope({ agentId: 'bob', pageId: 'bobs' }))?.code).toBe('consent_denied');
  });

  test("is told the id of its own agent's handoff, and never of another agent's", () => {
    const detailsWith = (...handoffs: GuardState['handoffs']) => accessErrorFor(given({ handoffs }), scope())?.details;

    expect(detailsWith(handoff(bobs), handoff(cart))).toEqual({ handoffId: 'handoff of cart' });
    expect(detailsWith(handoff(bobs))).toEqual({ handoffId: undefined });
  });

  test('reports a pause before a hold, and a hold before a disabled identity', () => {
    const more = { handoffs: [handoff(cart)], identities: disabledShop };

    expect(accessErrorFor(given({ ...more, paused: true }), scope())?.code).toBe('paused');
    expect(accessErrorFor(given(more), scope())?.code).toBe('person_has_page');
  });
});

test('no new page opens in an identity that the person holds', () => {
  const held = given({ handoffs: [handoff(cart)] });
  const opening = (identityId: string) => scope({ identityId, pageId: undefined, origins: new Set() });

  expect(accessErrorFor(held, opening('shop'))?.code).toBe('person_has_page');
  expect(accessErrorFor(held, opening('bank'))).toBeUndefined();
});

test('a call that does not use the browser needs only a role', () => {
  const blocked = given({ paused: true, handoffs: [handoff(cart)] });

  expect(accessErrorFor(blocked, scope({ agentId: 'eve', usesBrowser: false }))).toBeUndefined();
  expect(accessErrorFor(blocked, scope({ agentId: 'stranger', usesBrowser: false }))?.code).toBe('forbidden');
});

test.each([
  [`${SHOP}/cart`, true],
  ['https://help.shop.example.com/', true],
  [BANK, false],
  [RELAY, false],
  ['file:///etc/hosts', false],
])('with all sites allowed, whether a page of the shop may be used at %s is %s', (url, expected) => {
  expect(mayUse(given({ allSites: true }), cart, url)).toBe(expected);
});

describe('ownership', () => {
  const failureFor = (pageId: string, more?: Partial<GuardState>) => {
    try {
      return ownPage(given(more), 'ann', pageId);
    } catch (error) {
      return error;
    }
  };

  test('an agent gets its own page', () => expect(ownPage(given(), 'ann', 'cart')).toBe(cart));

  test("another agent's page is answered exactly like one that does not exist", () => {
    expect(failureFor('bobs')).toMatchObject({ code: 'page_closed' });
    expect(failureFor('bobs')).toEqual(failureFor('unknown'));
  });

  test('a shared tab that left its site says so', () => {
    expect(failureFor('shared', { leftSite: new Set(['shared']) })).toMatchObject({
      code: 'page_closed',
      message: SHARED_TAB_LEFT,
    });
  });
});

test.each<[string, Partial<GuardState>, string, { url: string; title: string }]>([
  ['everything of a page that it may use', {}, `${SHOP}/cart`, { url: `${SHOP}/cart`, title: 'Title' }],
  ['only the origin outside the identity', {}, `${BANK}/pay?to=1`, { url: BANK, title: '' }],
  ['only the origin during a pause', { paused: true }, `${SHOP}/cart`, { url: SHOP, title: '' }],
  ["nothing of the browser's own pages", {}, 'chrome://settings/passwords', { url: 'about:blank', title: '' }],
  ['nothing of where the person goes', { handoffs: [handoff(cart)] }, `${BANK}/pay`, { url: SHOP, title: '' }],
])('the list of pages tells an agent %s', (_, more, url, expected) => {
  expect(visibleSummary(given(more), cart, { url, title: 'Title' })).toEqual(expected);
});
