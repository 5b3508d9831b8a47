import { describe, expect, it } from 'vitest';
import type { WantedControl } from '../../protocol/page-calls/recipes';
import type { Traits } from '../../protocol/wire';
import { type Candidate, chooseElement } from './choose-element';

const traits = (name: string, more: Partial<Traits> = {}): Traits => ({
  ...{ tag: 'button', role: 'button', name, text: name, id: '', field: '', href: '', neighbours: [] },
  ...more,
});
const link = (name: string, href: string) => traits(name, { tag: 'a', role: 'link', href });
const candidate = (each: Traits, more: Partial<Candidate> = {}): Candidate => ({
  ...{ traits: each, visible: true, looksIrreversible: false, isInList: false },
  ...more,
});
const POSITION = 'main > button:nth-of-type(2)';

function wanted(recorded: Traits, more: Partial<WantedControl> = {}): WantedControl {
  return { locators: ['#old', 'role=button[name="x"]', POSITION], traits: recorded, irreversible: false, ...more };
}

function choice(want: WantedControl, all: Candidate[], found: Record<string, Candidate> = {}) {
  return chooseElement(want, { all: () => all, foundBy: (locator) => found[locator] });
}

describe('choosing the element of a step', () => {
  it('takes what the first locator finds, although a count in its name has changed', () => {
    const issues = candidate(traits('Issues 4'));
    expect(choice(wanted(traits('Issues 3'), { irreversible: true }), [], { '#old': issues })).toEqual({
      chosen: issues,
      by: 'first_locator',
    });
  });

  it('does not trust an id that a redesign gave to something else', () => {
    const [pdf, csv] = [candidate(traits('Export as PDF')), candidate(traits('Export as CSV'))];
    expect(choice(wanted(traits('Export as CSV')), [pdf, csv], { '#old': pdf })?.chosen).toBe(csv);
  });

  it('finds a renamed link by its URL, and prefers the visible copy', () => {
    const [hidden, shown] = [candidate(link('Log', '/h'), { visible: false }), candidate(link('Log', '/h'))];
    const all = [hidden, candidate(link('Talk', '/t')), shown];
    expect(choice(wanted(link('View history', '/h')), all)).toEqual({ chosen: shown, by: 'fingerprint' });
  });

  it('chooses nothing if two candidates are equally similar', () => {
    expect(choice(wanted(traits('Edit')), [candidate(traits('Edit')), candidate(traits('Edit'))])).toBeUndefined();
  });

  it('does not accept the same position or a non-unique name as a match', () => {
    const other = candidate(traits('Save draft'));
    expect(choice(wanted(traits('Save')), [other], { [POSITION]: other })).toBeUndefined();
    const oneOfTwo = wanted(traits('Edit', { neighbours: ['Delivery'] }), { locators: ['#old'] });
    expect(choice(oneOfTwo, [candidate(traits('Edit', { neighbours: ['Billing'] }))])).toBeUndefined();
  });

  it('rejects a similar button from another section that has moved to the recorded position', () => {
    const recorded = traits('Edit', { neighbours: ['Billing address', 'City', 'Postcode', 'VAT number'] });
    const other = candidate(traits('Edit', { neighbours: ['Delivery address', 'Postcode', 'VAT number', 'City'] }));
    expect(choice(wanted(recorded, { locators: ['#old', POSITION] }), [other], { [POSITION]: other })).toBeUndefined();
  });

  it('never repairs an irreversible step, and never repairs a step with an irreversible control', () => {
    const send = candidate(traits('Send'));
    const irreversible = wanted(traits('Send'), { irreversible: true });
    expect(choice(irreversible, [send], { 'role=button[name="x"]': send })).toBeUndefined();
    expect(choice(irreversible, [], { '#old': candidate(traits('Send to all')) })).toBeUndefined();
    expect(choice(wanted(traits('Next')), [candidate(traits('Next'), { looksIrreversible: true })])).toBeUndefined();
  });

  it('requires an exact name for an element that a recipe input selects', () => {
    const picked = wanted(link('Big blue widget', '/p'), { pickedBy: 'name' });
    expect(choice(picked, [candidate(link('Big blue widget pro', '/p'))])).toBeUndefined();
  });
});
