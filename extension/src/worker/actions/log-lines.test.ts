import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { errorLines, requestLines } from './log-lines';

const SECRET = 'plum-Tree-5521';
const source = { top: 'https://shop.example.com/', frames: [] };
const errorOf = (text: string) => ({ text, source, at: 0 });
const requestOf = (path: string, outcome: string, isAsset = false) => ({
  method: 'GET',
  url: source.top + path,
  outcome,
  isAsset,
  source,
});

describe('the lines of a log', () => {
  it('show no part of a secret, wherever the cut falls', () => {
    const property = fc.property(fc.nat(600), (length) => {
      const before = 'x'.repeat(length);
      const { lines: errors } = errorLines([errorOf(`${before} ${SECRET}`)], () => [SECRET]);
      const { lines: requests } = requestLines([requestOf(`${before}?q=${SECRET}`, '200')], () => [SECRET]);
      expect([...errors, ...requests].join()).not.toMatch(/[ =]p/);
    });
    fc.assert(property, { seed: 16, numRuns: 600 });
  });

  it('mask the credentials that a page logs', () => {
    const logged = [
      'failed {Authorization: "Bearer abc.def-123", status: 401}',
      'sent Bearer abcdef123456',
      'Invalid token: expired',
    ];
    expect(errorLines(logged.map(errorOf), () => []).lines).toEqual([
      'failed {Authorization: ••••, status: 401}',
      'sent Bearer ••••',
      'Invalid token: expired',
    ]);
  });

  it('count equal entries', () => {
    expect(errorLines(['a', 'b', 'a'].map(errorOf), () => [])).toEqual({ lines: ['a (2 times)', 'b'], omitted: 0 });
  });

  it('keep an old failure and a call before newer assets, and count the rest', () => {
    const assets = Array.from({ length: 400 }, (_, i) => requestOf(`${i}.png`, '200', true));

    const { lines, omitted } = requestLines([requestOf('a', '404', true), requestOf('b', '200'), ...assets], () => []);

    expect(lines.slice(0, 2)).toEqual([`GET ${source.top}a 404`, `GET ${source.top}b 200`]);
    expect(lines.at(-1)).toContain('399.png');
    expect(omitted).toBe(402 - lines.length);
    expect(omitted).toBeGreaterThan(0);
  });
});
