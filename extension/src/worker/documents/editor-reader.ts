// Code editors draw only the lines in view. Their whole text is in objects of the page's own world.
import { answerEditorRequests } from '../../page/main-world/code-editors';
import {
  EDITOR_SELECTION,
  EDITOR_SELECTION_REQUEST,
  EDITOR_TEXT,
  EDITOR_TEXT_REQUEST,
} from '../../protocol/page-events';
import { OncePerDocument } from './once-per-document';
import type { PageDocument } from './page-document';

const installations = new OncePerDocument();

/** Lets the engine read a document's code editors, and select text in them. The promise never rejects. */
export function installEditorReader({ tabId, documentId }: PageDocument): Promise<unknown> {
  const install = () =>
    chrome.scripting.executeScript({
      target: { tabId, documentIds: [documentId] },
      world: 'MAIN',
      injectImmediately: true,
      func: answerEditorRequests,
      args: [EDITOR_TEXT_REQUEST, EDITOR_TEXT, [EDITOR_SELECTION_REQUEST, EDITOR_SELECTION]],
    });
  return installations.run(documentId, install).catch(() => {});
}
