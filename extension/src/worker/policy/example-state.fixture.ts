// Example states for this folder's tests.
import type { GuardState } from './guard';
import type { Handoff } from './ledger';
import type { Page } from './pages';

export const SHOP = 'https://shop.example.com';
export const BANK = 'https://bank.example.net';
export const RELAY = 'https://baton.shop.example.com';

/** One of Ann's pages in the shop. */
export function page(id: string, tabId: number, more: Partial<Page> = {}): Page {
  return { id, tabId, agentId: 'ann', identityId: 'shop', rootId: id, urls: [], usedAt: 0, ...more };
}

export function popupOf(opener: Page, id: string, tabId: number, more: Partial<Page> = {}): Page {
  return page(id, tabId, { rootId: opener.rootId, openerId: opener.id, ...more });
}

/** A handoff of the page that the person has opened. */
export function handoff({ id, agentId, identityId }: Page, more: Partial<Handoff> = {}): Handoff {
  const offer = { link: '', prepared: false, expiresAt: 0, ttlMs: 0 };
  return { ...offer, id: `handoff of ${id}`, state: 'opened', pageId: id, agentId, identityId, ...more };
}

/** Ann and Bob may edit and Eve may view. Ann has been granted the shop. */
export function state(more: Partial<GuardState> = {}): GuardState {
  return {
    agents: [
      { id: 'ann', name: 'Ann', mayEdit: true },
      { id: 'bob', name: 'Bob', mayEdit: true },
      { id: 'eve', name: 'Eve', mayEdit: false },
    ],
    identities: [
      { id: 'shop', name: 'shop', origins: [SHOP], active: true },
      { id: 'bank', name: 'bank', origins: [BANK], active: true },
    ],
    answers: [{ agentId: 'ann', site: 'shop.example.com', answer: 'always' }],
    relayAddresses: [RELAY],
    allSites: false,
    paused: false,
    pages: [],
    handoffs: [],
    companionTabs: [],
    leftSite: new Set(),
    ...more,
  };
}

export const disabledShop = [{ id: 'shop', name: 'shop', origins: [SHOP], active: false }];
