import { describe, expect, it } from 'vitest';
import { hrefSelectors, isIrreversibleLabel, isStableName } from './names';

describe('names in a page', () => {
  it.each(['searchInput', 'ca-history', 'user_name', 'wpTextbox1', 'delivery[city]', 'q'])('keeps %s', (name) => {
    expect(isStableName(name)).toBe(true);
  });

  it.each([':r1:', '«r2»', 'ember12', 'mui-7', 'css-1x9a2b', 'row-4711', 'Button_root__3fK9x', 'f81d4fae-7dec', ''])(
    'treats %s as generated',
    (name) => expect(isStableName(name)).toBe(false),
  );

  it('selects a link by the end of its URL first, and never by a number', () => {
    expect(hrefSelectors('/w?title=Apple&action=history')[0]).toBe('[href$="action=history"]');
    expect(hrefSelectors('/ada/issues/17')).toEqual([]);
    expect(hrefSelectors('#')).toEqual([]);
  });

  it('distinguishes an irreversible action from a link to a page about it', () => {
    expect(
      [
        'Pay now',
        'Send',
        'Yes, delete it',
        'Place your order',
        'Approve',
        'Revoke key',
        'Cancel my annual subscription',
      ].every(isIrreversibleLabel),
    ).toBe(true);
    expect(
      ['Payments', 'Order history', 'Sent mail', 'How to pay', 'Merged', 'Subscribers'].some(isIrreversibleLabel),
    ).toBe(false);
  });
});
