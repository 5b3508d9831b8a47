import { expect, test } from 'vitest';
import { handoff, page, popupOf, state } from './example-state.fixture';
import { deviceHandoffAt, handedOverPageAt, heldTabs, holdsOn, isHeld, isWithPerson } from './holds';
import type { Handoff } from './ledger';
import type { Page } from './pages';

const cart = page('cart', 1);
const signIn = popupOf(cart, 'sign-in', 2, { identityId: 'bank' });
const bobs = page('bobs', 3, { agentId: 'bob' });
const account = page('account', 4, { identityId: 'bank' });
const companionTabs = [{ tabId: 9, pageId: 'cart' }];
const given = (...handoffs: Handoff[]) => state({ pages: [cart, signIn, bobs, account], handoffs, companionTabs });

test.each<[Partial<Handoff>, boolean]>([
  [{ state: 'prepared' }, false],
  [{ state: 'waiting' }, false],
  [{ state: 'waiting', shown: true }, true],
  [{ state: 'opened' }, true],
  [{ state: 'opened', pageId: undefined }, false],
])('whether a handoff with %j holds the page is %s', (more, expected) => {
  expect(isHeld(given(handoff(cart, more)), cart)).toBe(expected);
});

test("a hold covers the page's pop-ups, its companions and every agent's pages of its identity, and no other page", () => {
  expect(heldTabs(given(handoff(cart)))).toEqual([cart.tabId, signIn.tabId, bobs.tabId, 9]);
});

test("a pop-up's hold covers its opener in another identity, but not that identity's other pages", () => {
  expect(heldTabs(given(handoff(signIn)))).toEqual([cart.tabId, signIn.tabId, account.tabId, 9]);
});

test('without a hold no tab is held, not even a companion', () => {
  expect(heldTabs(given())).toEqual([]);
});

test('a page that a hold only covers is not with the person', () => {
  expect(isWithPerson(given(handoff(cart)), cart)).toBe(true);
  expect(isWithPerson(given(handoff(cart)), bobs)).toBe(false);
});

test('a page that moves to another identity is subject to the holds of both', () => {
  const both = [handoff(cart), handoff(account)];

  expect(holdsOn(given(...both), bobs)).toEqual([handoff(cart)]);
  expect(holdsOn(given(...both), bobs, 'bank')).toEqual(both);
});

test.each([
  ['the page itself', cart.tabId, cart],
  ['its pop-up', signIn.tabId, cart],
  ['its companion', 9, cart],
  ['another page of the identity', bobs.tabId, undefined],
  ["one of the person's own tabs", 50, undefined],
])("the person's page, as seen from %s", (_, tabId, expected) => {
  expect(handedOverPageAt(given(handoff(cart)), tabId)).toBe(expected);
});

test("a pop-up with a handoff of its own never maps to its opener's handoff", () => {
  expect(handedOverPageAt(given(handoff(cart), handoff(signIn, { state: 'waiting' })), signIn.tabId)).toBeUndefined();
  expect(handedOverPageAt(given(handoff(cart), handoff(signIn)), signIn.tabId)).toBe(signIn);
});

const onDevice = (held: Page, deviceSessionId = 'session') => handoff(held, { deviceSessionId });
const help = popupOf(signIn, 'help', 5, { identityId: 'bank' });
const terms = popupOf(cart, 'terms', 6);

/** The tabs that the device of `wanted` may use, of all pages, the companion and one of the person's own. */
function deviceTabs(wanted: Handoff, ...others: Handoff[]): number[] {
  const pages = [cart, signIn, bobs, account, help, terms];
  const all = state({ pages, handoffs: [wanted, ...others], companionTabs });
  return [...pages.map(({ tabId }) => tabId), 9, 50].filter((tabId) => deviceHandoffAt(all, tabId) === wanted);
}

test("a device may use its handoff's page, its pop-ups and its companions, and no other page of either identity", () => {
  expect(deviceTabs(onDevice(cart))).toEqual([cart.tabId, signIn.tabId, help.tabId, terms.tabId, 9]);
});

test("a pop-up's device may not use the opener, nor the opener's other pop-ups or companions", () => {
  expect(deviceTabs(onDevice(signIn))).toEqual([signIn.tabId, help.tabId]);
});

test('no device may use a page that the person has on the computer', () => {
  expect(deviceTabs(handoff(cart))).toEqual([]);
});

test('a device may not use a pop-up that has a handoff of its own', () => {
  expect(deviceTabs(onDevice(cart), handoff(terms, { state: 'waiting' }))).not.toContain(terms.tabId);
});

test("with an opener and its pop-up in two handoffs, the pop-up's own pop-ups go with the pop-up", () => {
  expect(deviceTabs(onDevice(cart), handoff(signIn))).toEqual([cart.tabId, terms.tabId, 9]);
  expect(deviceTabs(onDevice(signIn), onDevice(cart, 'other session'))).toEqual([signIn.tabId, help.tabId]);
});
