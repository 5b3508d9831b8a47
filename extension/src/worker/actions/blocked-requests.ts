import { originOf } from '../../common/document-url';
import type { Tab } from '../driver/tab';
import type { Action } from './action';

/** The URL that a managed browser kept the tab from requesting. It is returned once. */
export function takeBlockedUrl(tab: Tab): string | undefined {
  const url = tab.blockedUrl;
  tab.blockedUrl = undefined;
  return url;
}

/** Tells the agent if its page, or a tab that the page opened, was kept from an address. */
export function noteBlockedRequest({ access, notes }: Action, tab: Tab): void {
  const url = takeBlockedUrl(tab);
  if (url === undefined) return;
  const why =
    access.refusalAt(url)?.message ??
    'Its address is private or was not found. browser_open with that site asks the person.';
  notes.push(`The page tried to go to ${originOf(url)}, and nothing was sent there. ${why}`);
}
