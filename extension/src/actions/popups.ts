import type { OpenedPage } from '../protocol/wire';
import type { Action } from './action';

/** How long a tab that the page asked for may take to become a page. */
const OPENING_MS = 1500;
const POLL_MS = 10;

/** Counts the tabs that an action asks for, so that its reply can wait for them. */
export function watchPopups(action: Action): { opened(): Promise<OpenedPage[]> } {
  let asked = 0;
  action.tab.listen(action.ended, ({ method, params }) => {
    if (method === 'Page.windowOpen') asked++;
    if (method === 'Page.frameRequestedNavigation' && /^new/.test(params.disposition)) asked ||= 1;
  });
  return {
    async opened() {
      const limit = performance.now() + Math.min(OPENING_MS, action.visit.remainingMs());
      let pages = await action.visit.openedPages();
      while (pages.length < asked && performance.now() < limit) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        pages = await action.visit.openedPages();
      }
      return pages;
    },
  };
}
