import { CDP } from './cdp';
import type { Tab } from './tab';

/** Fires an event, named after the document, on the iframe element of each of these documents. */
export async function signalFrameOwners(tab: Tab, documentIds: string[]): Promise<void> {
  await tab.ensureReady();
  const sessions = [undefined, ...tab[CDP].frameSessions];
  await Promise.allSettled(
    sessions.map(async (sessionId) => {
      const trees = [(await tab[CDP].send('Page.getFrameTree', undefined, sessionId)).frameTree];
      for (const tree of trees) trees.push(...(tree.childFrames ?? []));
      await Promise.allSettled(trees.map(({ frame }) => signalOwner(tab, frame, sessionId, documentIds)));
    }),
  );
}

async function signalOwner(
  tab: Tab,
  { id: frameId, parentId }: { id: string; parentId?: string },
  ownSession: string | undefined,
  documentIds: string[],
): Promise<void> {
  if (!parentId) return;
  const worldIn = async (frameId: string, sessionId?: string) =>
    (await tab[CDP].send('Page.createIsolatedWorld', { frameId, worldName: 'baton' }, sessionId)).executionContextId;
  const expression = `${JSON.stringify(documentIds)}.find((id) => !performance.dispatchEvent(new Event(id, { cancelable: true })))`;
  const contextId = await worldIn(frameId, ownSession);
  const { result } = await tab[CDP].send('Runtime.evaluate', { expression, contextId }, ownSession);
  if (!result.value) return;
  // Only the session that has the parent succeeds.
  await Promise.any(
    [undefined, ...tab[CDP].frameSessions].map(async (sessionId) => {
      const executionContextId = await worldIn(parentId, sessionId);
      const { backendNodeId } = await tab[CDP].send('DOM.getFrameOwner', { frameId }, sessionId);
      const { object } = await tab[CDP].send('DOM.resolveNode', { backendNodeId, executionContextId }, sessionId);
      const functionDeclaration = 'function (id) { this.dispatchEvent(new Event(id)); }';
      const call = { objectId: object.objectId, functionDeclaration, arguments: [{ value: result.value }] };
      await tab[CDP].send('Runtime.callFunctionOn', call, sessionId);
    }),
  );
}

/** What the page's Cross-Origin-Opener-Policy says. */
export async function isolationOf(tab: Tab): Promise<'none' | 'allows pop-ups' | 'strict'> {
  const { frameTree } = await tab[CDP].send('Page.getFrameTree');
  const { status } = await tab[CDP].send('Network.getSecurityIsolationStatus', { frameId: frameTree.frame.id });
  const policy = status.coop?.value ?? 'UnsafeNone';
  return policy === 'UnsafeNone' ? 'none' : policy.endsWith('AllowPopups') ? 'allows pop-ups' : 'strict';
}

/** Sets `window.name`, by which a related page can reach the tab. */
export function setWindowName(tab: Tab, name: string): Promise<unknown> {
  return tab[CDP].send('Runtime.evaluate', { expression: `name = ${JSON.stringify(name)}` });
}
