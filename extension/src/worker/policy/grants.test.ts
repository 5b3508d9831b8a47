import { describe, expect, test } from 'vitest';
import type { SiteAnswer } from '../../protocol/screens';
import { BANK, SHOP, state } from './example-state.fixture';
import {
  answersOf,
  effectiveAnswers,
  type Grants,
  withAnswer,
  withoutAnswers,
  withoutPage,
  withoutRefusal,
  withUse,
} from './grants';
import { decide } from './site-access';

const NONE: Grants = { always: [], once: [], refusals: [] };
const said = (answer: SiteAnswer['answer'], site = 'shop.example.com'): SiteAnswer => ({
  agentId: 'ann',
  site,
  answer,
});
const after = (...answers: SiteAnswer[]) => answers.reduce((grants, next) => withAnswer(grants, next), NONE);
const rulesOf = (grants: Grants, allSites = false) => state({ answers: answersOf(grants), allSites });
const atShop = (grants: Grants, agentId = 'ann') => decide(rulesOf(grants), agentId, SHOP).kind;

describe('Allow once', () => {
  const inUse = withUse(withUse(after(said('once')), 'ann', SHOP, 'first'), 'ann', `${SHOP}/cart`, 'second');

  test('lasts until the last page that used it has closed', () => {
    expect(atShop(withoutPage(inUse, 'first'))).toBe('allowed');
    expect(atShop(withoutPage(withoutPage(inUse, 'first'), 'second'))).toBe('ask');
  });

  test('waits for its first page while others close', () => {
    expect(atShop(withoutPage(after(said('once')), 'another'))).toBe('allowed');
  });

  test('is not extended by another agent, on another site, or by a page that it knows', () => {
    expect(withUse(inUse, 'bob', SHOP, 'third')).toBe(inUse);
    expect(withUse(inUse, 'ann', BANK, 'third')).toBe(inUse);
    expect(withUse(inUse, 'ann', SHOP, 'first')).toBe(inUse);
  });

  test('on a denied site ends with the shared tab, whatever other pages used it', () => {
    const shared = withUse(withAnswer(after(said('deny')), said('once'), ['shared']), 'ann', SHOP, 'other');

    expect(atShop(shared)).toBe('allowed');
    expect(atShop(withoutPage(shared, 'shared'))).toBe('denied');
  });
});

test('Always allow outlives the pages, and is for one agent', () => {
  const grants = withoutPage(withUse(after(said('always')), 'ann', SHOP, 'page'), 'page');

  expect(atShop(grants)).toBe('allowed');
  expect(atShop(grants, 'bob')).toBe('ask');
});

test('Deny holds until it is undone, and does not bring the earlier grant back', () => {
  const denied = after(said('always'), said('deny'));

  expect(atShop(withoutRefusal(denied, { agentId: 'bob', site: 'shop.example.com' }))).toBe('denied');
  expect(atShop(withoutRefusal(denied, said('deny')))).toBe('ask');
});

test('Revoke ends a grant of either kind', () => {
  expect(atShop(after(said('always'), said('revoked')))).toBe('ask');
  expect(atShop(after(said('once'), said('revoked')))).toBe('ask');
});

test('answers of every kind can be forgotten', () => {
  const grants = after(said('always', 'a.example'), said('once', 'b.example'), said('deny', 'c.example'));

  expect(withoutAnswers(grants, () => true)).toEqual(NONE);
  expect(answersOf(withoutAnswers(grants, ({ answer }) => answer !== 'deny'))).toEqual([said('deny', 'c.example')]);
});

describe('the popup lists', () => {
  test('each grant and each Deny', () => {
    const answers = [said('always', 'a.example'), said('once', 'b.example'), said('deny', 'c.example')];

    expect(effectiveAnswers(rulesOf(after(...answers)))).toEqual(answers);
  });

  test('a Revoke only while it limits a wider permission', () => {
    expect(effectiveAnswers(rulesOf(after(said('revoked'))))).toEqual([]);
    expect(effectiveAnswers(rulesOf(after(said('revoked')), true))).toEqual([said('revoked')]);
  });

  test('no Deny that Allow once suspends', () => {
    expect(effectiveAnswers(rulesOf(after(said('deny'), said('once'))))).toEqual([said('once')]);
  });
});
