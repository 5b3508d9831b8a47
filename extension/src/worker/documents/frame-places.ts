// Chrome does not tell which iframe element shows which frame, and a message between the two would reach
// the page's own listeners. Nothing of a frame's content is read here, so it need not be granted.
import { findOwnPlace } from '../../page/serialized/frames';
import type { FramePlace } from '../../protocol/page-calls/reading';
import { tabOf } from '../driver/debugger';
import type { Tab } from '../driver/tab';
import { bounded } from './bounded-wait';
import type { Visit } from './page-access';

const PLACE_PATIENCE_MS = 500;
const DEBUGGER_PATIENCE_MS = 1500;

/** Asks a frame's document where it is among its parent's frames. */
export async function placeOf(visit: Visit, documentId: string): Promise<FramePlace[]> {
  const asked = chrome.scripting.executeScript({
    target: { tabId: visit.tabId, documentIds: [documentId] },
    injectImmediately: true,
    func: findOwnPlace,
    args: [documentId],
  });
  const answers = await bounded(visit, PLACE_PATIENCE_MS, asked).catch(() => []);
  return answers.flatMap(({ result }) => result ?? []);
}

/**
 * For a cross-origin frame in a shadow root, which neither reaches its element nor is among its parent's
 * `frames`. The debugger finds the element, and fires an event on it that is named after the document.
 */
export async function signalOwners(visit: Visit, documentIds: string[]): Promise<void> {
  visit.signal.throwIfAborted();
  const tab = tabOf(visit.tabId);
  const signalAll = async () => {
    await tab.prepared();
    const sessions = [undefined, ...tab.frameSessions];
    await Promise.allSettled(
      sessions.map(async (sessionId) => {
        const trees = [(await tab.send('Page.getFrameTree', undefined, sessionId)).frameTree];
        for (const tree of trees) trees.push(...(tree.childFrames ?? []));
        await Promise.allSettled(trees.map(({ frame }) => signalOwner(tab, frame, sessionId, documentIds)));
      }),
    );
  };
  await bounded(visit, DEBUGGER_PATIENCE_MS, signalAll()).catch(() => {});
}

async function signalOwner(
  tab: Tab,
  { id: frameId, parentId }: { id: string; parentId?: string },
  ownSession: string | undefined,
  documentIds: string[],
): Promise<void> {
  if (!parentId) return;
  const worldIn = async (frameId: string, sessionId?: string) =>
    (await tab.send('Page.createIsolatedWorld', { frameId, worldName: 'baton' }, sessionId)).executionContextId;
  const expression = `${JSON.stringify(documentIds)}.find((id) => !performance.dispatchEvent(new Event(id, { cancelable: true })))`;
  const contextId = await worldIn(frameId, ownSession);
  const { result } = await tab.send('Runtime.evaluate', { expression, contextId }, ownSession);
  if (!result.value) return;
  // Only the session that has the parent succeeds.
  await Promise.any(
    [undefined, ...tab.frameSessions].map(async (sessionId) => {
      const executionContextId = await worldIn(parentId, sessionId);
      const { backendNodeId } = await tab.send('DOM.getFrameOwner', { frameId }, sessionId);
      const { object } = await tab.send('DOM.resolveNode', { backendNodeId, executionContextId }, sessionId);
      const functionDeclaration = 'function (id) { this.dispatchEvent(new Event(id)); }';
      const call = { objectId: object.objectId, functionDeclaration, arguments: [{ value: result.value }] };
      await tab.send('Runtime.callFunctionOn', call, sessionId);
    }),
  );
}
