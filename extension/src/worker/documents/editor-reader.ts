// Code editors draw only the lines in view. Their whole text is in objects of the page's own world.
import { answerEditorRequests } from '../../page/main-world/code-editors';
import { EDITOR_TEXT, EDITOR_TEXT_REQUEST } from '../../protocol/page-events';
import type { PageDocument } from './page-document';

const installed = new Set<string>();
const MAX_DOCUMENTS = 500;

/** Lets the engine read a document's code editors. Nothing waits for it: a document runs scripts in their order. */
export function installEditorReader({ tabId, documentId }: PageDocument): void {
  if (installed.has(documentId)) return;
  if (installed.size >= MAX_DOCUMENTS) installed.clear();
  installed.add(documentId);
  chrome.scripting
    .executeScript({
      target: { tabId, documentIds: [documentId] },
      world: 'MAIN',
      injectImmediately: true,
      func: answerEditorRequests,
      args: [EDITOR_TEXT_REQUEST, EDITOR_TEXT],
    })
    .catch(() => installed.delete(documentId));
}
