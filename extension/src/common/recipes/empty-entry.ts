import type { Effects, PageInfo } from '../../protocol/wire';

// The parts of a journal entry before anything is known of them.

export const NO_PAGE: PageInfo = { url: '', title: '', status: 0, readable: false };

/** Its lists are new, so the caller may add to them. */
export function noEffects(): Effects {
  return {
    changed: false,
    loaded: false,
    closed: false,
    wrote: false,
    rejectedWith: 0,
    opened: [],
    downloads: [],
    messages: [],
  };
}
