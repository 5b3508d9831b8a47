import { topOf } from '../documents';
import { installEditorReader } from '../documents/editor-reader';
import { chromeEvents } from '../driver/subscriptions';
import type { Action } from './action';

/** Gives the engine to each top document that arrives during an action while it loads, so that the reply need not wait. */
export function prepareNewDocuments({ tab, access, ended }: Action): void {
  const prepare = async () => {
    const top = await topOf(access);
    if (top.kind !== 'inside' || access.signal.aborted) return;
    installEditorReader(top.document);
    await top.document.injectEngine();
  };
  chromeEvents.committed.listen(ended, ({ tabId, frameId }) => {
    // The first call into the document reports any failure.
    if (tabId === tab.id && frameId === 0) prepare().catch(() => {});
  });
}
