import { expect, test } from 'vitest';
import { MASK } from '../../common/secrets/mask';
import { redact } from './redact';

test("a secret is masked in every text of an answer, and Baton's own fields are left whole", () => {
  const answer = {
    pageId: 'p424242',
    title: 'Code 424242',
    dialog: { type: 'alert', message: '424242 is wrong' },
    downloads: [{ downloadId: 'd424242', name: '424242.txt' }],
    settled: false,
  };

  expect(redact(answer, () => ({ secrets: ['424242'], privates: [] }))).toEqual({
    pageId: 'p424242',
    title: `Code ${MASK}`,
    dialog: { type: 'alert', message: `${MASK} is wrong` },
    downloads: [{ downloadId: 'd424242', name: `${MASK}.txt` }],
    settled: false,
  });
});

test("the console's session is masked where another port of the relay's host shows its cookies", () => {
  const answer = { snapshot: `Cookie: baton_7331=bc_${'a2'.repeat(16)}; theme=dark` };

  expect(redact(answer, () => ({ secrets: [], privates: [] }))).toEqual({
    snapshot: `Cookie: baton_7331=${MASK}; theme=dark`,
  });
});

test('each page of a list is masked with the values of its own site, and hosts and roles are not masked', () => {
  const valuesToMaskAt = (...urls: string[]) => ({
    secrets: [],
    privates: urls.some((url) => url.includes('bank')) ? ['bank', 'link'] : [],
  });
  const page = (url: string) => ({ url, title: 'My bank', snapshot: '- link' });

  expect(redact([page('https://bank.example/bank'), page('https://example.com/')], valuesToMaskAt)).toEqual([
    { url: `https://bank.example/${MASK}`, title: `My ${MASK}`, snapshot: '- link' },
    page('https://example.com/'),
  ]);
});
