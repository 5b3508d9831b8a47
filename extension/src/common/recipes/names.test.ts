import { describe, expect, it } from 'vitest';
import { isSteadyName, readsGrave, tailsOf } from './names';

describe('names in a page', () => {
  it.each(['searchInput', 'ca-history', 'user_name', 'wpTextbox1', 'delivery[city]', 'q'])('keeps %s', (name) => {
    expect(isSteadyName(name)).toBe(true);
  });

  it.each([':r1:', '«r2»', 'ember12', 'mui-7', 'css-1x9a2b', 'row-4711', 'Button_root__3fK9x', 'f81d4fae-7dec', ''])(
    'takes %s for generated',
    (name) => expect(isSteadyName(name)).toBe(false),
  );

  it('names a link by its end first, and never by a number', () => {
    expect(tailsOf('/w?title=Apple&action=history')[0]).toBe('[href$="action=history"]');
    expect(tailsOf('/ada/issues/17')).toEqual([]);
    expect(tailsOf('#')).toEqual([]);
  });

  it('tells a deed from a page about it', () => {
    expect(['Pay now', 'Send', 'Yes, delete it', 'Place your order'].every(readsGrave)).toBe(true);
    expect(['Payments', 'Order history', 'Sent mail', 'How to pay'].some(readsGrave)).toBe(false);
  });
});
