import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fileNameOf, isFile } from './name';

const disposed = (value: string) => new Headers({ 'content-disposition': value });

describe("a download's name", () => {
  it.each([
    ['attachment; filename=plain.csv', 'plain.csv'],
    ['attachment; filename="a; \\"b\\".csv"', 'a; "b".csv'],
    ["attachment; filename=old.csv; filename*=UTF-8''n%C3%A9.csv", 'né.csv'],
    ['attachment; filename="n\xc3\xa9.csv"', 'né.csv'],
    ['attachment; filename="100%.csv"', '100%.csv'],
    ['attachment; filename="../../.profile"', 'profile'],
    ['attachment', 'from address.txt'],
  ])('is read from %j', (disposition, name) => {
    expect(fileNameOf(disposed(disposition), 'https://example.com/from%20address.txt?token=1')).toBe(name);
  });

  it('is never empty, hidden or a path', () => {
    const property = fc.property(fc.string({ unit: 'binary' }), fc.string(), (pagesName, path) => {
      expect(fileNameOf(new Headers(), `https://example.com/${path}`, pagesName)).toMatch(
        /^[^./\\\p{Cc}][^/\\\p{Cc}]*$/u,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

it.each([
  ['text/html; charset=utf-8', false],
  ['application/xhtml+xml', false],
  ['application/json', false],
  ['image/png', false],
  ['', false],
  ['text/csv', true],
  ['application/pdf', true],
  ['application/zip', true],
])('a response of the type %j is a file: %s', (type, expected) => {
  expect(isFile(new Headers({ 'content-type': type }))).toBe(expected);
});
