import { expect, it } from 'vitest';
import { mayMutate } from './mutation';

it.each([
  ['POST', '/notes', '', true],
  ['DELETE', '/saved/search', '', true],
  ['POST', '/graphql', '{"query":"mutation { star }"}', true],
  ['POST', '/blog', '', true],
  ['POST', '/api/logs', '', true],
  ['POST', '/orders/5/tracking', '', true],
  ['POST', '/api/saved-search', '', true],
  ['POST', '/api/suggestions', '', true],
  ['POST', '/payments/collect', '', true],
  ['GET', '/notes', '', false],
  ['POST', '/g/collect', '', false],
  ['POST', '/api/suggest?q=a', '', false],
  ['POST', '/graphql', '{"query":"query Stars { count }"}', false],
])('%s %s %s may change something: %s', (method, path, postData, expected) => {
  expect(mayMutate({ method, url: `https://example.com${path}`, postData })).toBe(expected);
});
