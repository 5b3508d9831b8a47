import { expect, test } from 'vitest';
import { handoff, page, popupOf, state } from './example-state.fixture';
import { isNeededByHandoff, ownerOfNewTab, pagesLeftToPerson } from './pages';

const opener = page('opener', 1);
const popup = popupOf(opener, 'popup', 2);
const inner = popupOf(popup, 'inner', 3);
const sibling = popupOf(opener, 'sibling', 4);
const unrelated = page('unrelated', 5, { wasHeld: true });
const pages = [opener, popup, inner, sibling, unrelated];

test('a handoff needs its page and the openers of that page', () => {
  const given = state({ pages, handoffs: [handoff(inner, { state: 'waiting' })] });

  expect(pages.filter((each) => isNeededByHandoff(given, each))).toEqual([opener, popup, inner]);
});

test('a page goes to the person with its pop-ups', () => {
  expect(pagesLeftToPerson(state({ pages }), popup)).toEqual([popup, inner]);
});

test('an opener goes with it only if the person has had that too', () => {
  const heldOpener = { ...opener, wasHeld: true };

  expect(pagesLeftToPerson(state({ pages: [heldOpener, popup] }), popup)).toEqual([popup, heldOpener]);
});

test('a pop-up with a handoff of its own stays', () => {
  expect(pagesLeftToPerson(state({ pages, handoffs: [handoff(inner)] }), popup)).toEqual([popup]);
});

test.each([
  [{}, 'person'],
  [{ openerWasInFront: false }, 'agent'],
  [{ wasRequested: true, personUsedOpener: true }, 'agent'],
  [{ msSinceAgentInput: 4999 }, 'agent'],
  [{ msSinceAgentInput: 5000 }, 'person'],
  [{ msSinceAgentInput: 0, personUsedOpener: true }, 'person'],
])('a tab that a page in front opens, but for %j, belongs to the %s', (more, owner) => {
  const facts = { wasRequested: false, msSinceAgentInput: 60_000, personUsedOpener: false, openerWasInFront: true };

  expect(ownerOfNewTab({ ...facts, ...more })).toBe(owner);
});
