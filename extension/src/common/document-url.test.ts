import { expect, it } from 'vitest';
import { grantUrlOf, originOf } from './document-url';

const PARENT = 'https://shop.example.com';

it.each([
  ['https://pay.example.net/a', 'https://pay.example.net/a'],
  ['about:blank', `${PARENT}/`],
  ['about:srcdoc', `${PARENT}/`],
  ['blob:https://pay.example.net/1', 'https://pay.example.net/'],
])('%s uses the grant of %s', (url, site) => {
  expect(grantUrlOf(url, PARENT)).toBe(site);
});

it.each([
  'data:text/html,a',
  'blob:null/1',
  'chrome-extension://a/b',
  'file:///a',
  'about:version',
  'javascript:1',
  '',
])('"%s" is never accessible', (url) => {
  expect(grantUrlOf(url, PARENT)).toBeUndefined();
});

it('a blank document without an origin is never accessible', () => {
  expect(grantUrlOf('about:blank', 'null')).toBeUndefined();
});

it.each([
  ['https://user:pass@id.example.org/login?code=1', 'https://id.example.org'],
  ['data:text/html,private', 'data:'],
  ['file:///home/private', 'file:'],
])('%s is reported only as %s', (url, origin) => {
  expect(originOf(url)).toBe(origin);
});
