import { send } from '../relay/connection';
import { pageOfTab } from '../state/pages';

/** Tells the relay that the person uses a tab of their own in a managed browser, so that it is not stopped as idle. */
export function reportOwnTabUsed({ tabId, frameId = 0 }: { tabId: number; frameId?: number }): void {
  if (frameId === 0 && !pageOfTab(tabId)) send({ type: 'in_use' });
}
