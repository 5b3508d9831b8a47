import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CommandError } from '../protocol/failure';
import { parseLocator } from './locator';
import { nthPrefix, prefixOf } from './ref-prefix';

describe('a locator', () => {
  it.each([
    ['e12', { kind: 'ref', ref: 'e12' }],
    [' [ref=ab3] ', { kind: 'ref', ref: 'ab3' }],
    ['h1', { kind: 'css', selector: 'h1' }],
    ['input[name=q]', { kind: 'css', selector: 'input[name=q]' }],
    ['css=#a > b', { kind: 'css', selector: '#a > b' }],
    ['role=button', { kind: 'role', role: 'button', name: undefined }],
    ['role=button[name="Search"]', { kind: 'role', role: 'button', name: 'Search' }],
    ["role=Link[name='a ] b']", { kind: 'role', role: 'link', name: 'a ] b' }],
    ['role=tab[name=Pull requests]', { kind: 'role', role: 'tab', name: 'Pull requests' }],
    ['text=Sign in', { kind: 'text', text: 'Sign in', exact: false }],
    ['text="Sign in"', { kind: 'text', text: 'Sign in', exact: true }],
  ])('reads %s', (text, locator) => {
    expect(parseLocator(text)).toEqual(locator);
  });

  it.each(['', 'text=', 'text=" "', '//a', 'xpath=a', 'label=Name', 'role=button[name="a"][pressed]', 'role=[name=a]'])(
    'refuses "%s" and shows the valid syntax',
    (text) => {
      expect(() => parseLocator(text)).toThrow(/role=button\[name="Search"\]/);
    },
  );

  it('takes any name that is quoted', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (name) => {
        const quoted = name.replace(/["\\]/g, '\\$&');
        expect(parseLocator(`role=button[name="${quoted}"]`)).toEqual({ kind: 'role', role: 'button', name });
      }),
      { seed: 1 },
    );
  });

  it('fails only as invalid_argument', () => {
    fc.assert(
      fc.property(fc.constantFrom('', 'role=', 'text=', 'role=a[name='), fc.string(), (start, rest) => {
        try {
          parseLocator(start + rest);
        } catch (error) {
          expect(error instanceof CommandError && error.code).toBe('invalid_argument');
        }
      }),
      { seed: 1 },
    );
  });
});

it('gives each document a unique ref prefix that cannot be mistaken for a selector', () => {
  const prefixes = Array.from({ length: 20000 }, (_, n) => nthPrefix(n));
  expect(new Set(prefixes).size).toBe(prefixes.length);
  expect(prefixes.every((prefix) => prefixOf(`${prefix}1`) === prefix)).toBe(true);
});
