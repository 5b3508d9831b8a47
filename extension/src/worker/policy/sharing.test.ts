import { expect, test } from 'vitest';
import { sharingAfterNavigation } from './sharing';

/** By default, the person follows a link to another site of the same identity. */
const sharingAfter = (facts: Partial<Parameters<typeof sharingAfterNavigation>[0]>) =>
  sharingAfterNavigation({
    isWithPerson: false,
    identityCoversUrl: true,
    isOnSharedSite: false,
    cause: undefined,
    transitionType: 'link',
    transitionQualifiers: [],
    ...facts,
  });

test('sharing ends when the person takes the tab to another site', () => {
  expect(sharingAfter({})).toBe('ends');
  expect(sharingAfter({ identityCoversUrl: false })).toBe('ends');
});

test('a navigation within the shared site keeps the sharing only if the identity covers the URL', () => {
  expect(sharingAfter({ isOnSharedSite: true, transitionType: 'typed' })).toBe('unchanged');
  expect(sharingAfter({ isOnSharedSite: true, identityCoversUrl: false })).toBe('ends');
});

test('no navigation changes the sharing while the person holds the tab', () => {
  expect(sharingAfter({ isWithPerson: true, identityCoversUrl: false })).toBe('unchanged');
  expect(sharingAfter({ isWithPerson: true, cause: 'navigate' })).toBe('unchanged');
});

test.each(['navigate', 'input'] as const)(
  "the shared site follows the agent's %s only within the identity",
  (cause) => {
    expect(sharingAfter({ cause })).toBe('moves_to_new_site');
    expect(sharingAfter({ cause, identityCoversUrl: false })).toBe('unchanged');
  },
);

test.each(['typed', 'generated', 'keyword', 'auto_bookmark'])(
  "a %s navigation during an agent's input ends the sharing",
  (transitionType) => {
    expect(sharingAfter({ cause: 'input', transitionType })).toBe('ends');
  },
);

test("the agent's own navigation keeps the sharing, although Chrome reports it as typed", () => {
  expect(sharingAfter({ cause: 'navigate', transitionType: 'typed' })).toBe('moves_to_new_site');
});

test('an input that goes back to a typed address keeps the sharing', () => {
  const back = { transitionType: 'typed', transitionQualifiers: ['forward_back'] };
  expect(sharingAfter({ cause: 'input', ...back })).toBe('moves_to_new_site');
  expect(sharingAfter(back)).toBe('ends');
});
