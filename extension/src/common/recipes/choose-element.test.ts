import { describe, expect, it } from 'vitest';
import type { Wanted } from '../../protocol/page-calls/recipes';
import type { Traits } from '../../protocol/wire';
import { type Candidate, choose } from './choose-element';

const traits = (name: string, more: Partial<Traits> = {}): Traits => ({
  ...{ tag: 'button', role: 'button', name, text: name, id: '', field: '', href: '', neighbours: [] },
  ...more,
});
const link = (name: string, href: string) => traits(name, { tag: 'a', role: 'link', href });
const on = (each: Traits, more: Partial<Candidate> = {}): Candidate => ({
  ...{ traits: each, visible: true, commits: false, listed: false },
  ...more,
});
const POSITION = 'main > button:nth-of-type(2)';

function wanted(print: Traits, more: Partial<Wanted> = {}): Wanted {
  return { locators: ['#old', 'role=button[name="x"]', POSITION], traits: print, irreversible: false, ...more };
}

function choice(want: Wanted, all: Candidate[], found: Record<string, Candidate> = {}) {
  return choose(want, { all: () => all, foundBy: (locator) => found[locator] });
}

describe('choosing the element of a step', () => {
  it('takes what the first locator finds, although a count in its name has changed', () => {
    const issues = on(traits('Issues 4'));
    expect(choice(wanted(traits('Issues 3'), { irreversible: true }), [], { '#old': issues })).toEqual({
      chosen: issues,
      by: 'first_locator',
    });
  });

  it('does not trust an id that a redesign gave to something else', () => {
    const [pdf, csv] = [on(traits('Export as PDF')), on(traits('Export as CSV'))];
    expect(choice(wanted(traits('Export as CSV')), [pdf, csv], { '#old': pdf })?.chosen).toBe(csv);
  });

  it('knows a renamed link by its address, and prefers the copy that shows', () => {
    const [hidden, shown] = [on(link('Log', '/h'), { visible: false }), on(link('Log', '/h'))];
    const all = [hidden, on(link('Talk', '/t')), shown];
    expect(choice(wanted(link('View history', '/h')), all)).toEqual({ chosen: shown, by: 'fingerprint' });
  });

  it('needs a lead over the runner-up', () => {
    expect(choice(wanted(traits('Edit')), [on(traits('Edit')), on(traits('Edit'))])).toBeUndefined();
  });

  it('takes neither a position nor a namesake for proof', () => {
    const other = on(traits('Save draft'));
    expect(choice(wanted(traits('Save')), [other], { [POSITION]: other })).toBeUndefined();
    const oneOfTwo = wanted(traits('Edit', { neighbours: ['Delivery'] }), { locators: ['#old'] });
    expect(choice(oneOfTwo, [on(traits('Edit', { neighbours: ['Billing'] }))])).toBeUndefined();
  });

  it('does not take the like button of another section that has moved into its place', () => {
    const recorded = traits('Edit', { neighbours: ['Billing address', 'City', 'Postcode', 'VAT number'] });
    const other = on(traits('Edit', { neighbours: ['Delivery address', 'Postcode', 'VAT number', 'City'] }));
    expect(choice(wanted(recorded, { locators: ['#old', POSITION] }), [other], { [POSITION]: other })).toBeUndefined();
  });

  it('never mends an irreversible step, nor another step into one', () => {
    const send = on(traits('Send'));
    const irreversible = wanted(traits('Send'), { irreversible: true });
    expect(choice(irreversible, [send], { 'role=button[name="x"]': send })).toBeUndefined();
    expect(choice(irreversible, [], { '#old': on(traits('Send to all')) })).toBeUndefined();
    expect(choice(wanted(traits('Next')), [on(traits('Next'), { commits: true })])).toBeUndefined();
  });

  it('lets nothing merely similar stand in for what an input names', () => {
    const picked = wanted(link('Big blue widget', '/p'), { pickedBy: 'name' });
    expect(choice(picked, [on(link('Big blue widget pro', '/p'))])).toBeUndefined();
  });
});
