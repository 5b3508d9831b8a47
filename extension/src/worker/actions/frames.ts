import { CommandError } from '../../protocol/failure';
import { type PageDocument, type Target, topDocument } from '../documents';
import { framesOf } from '../documents/frames';
import type { Action } from './action';

/** The document in a frame that an input is about to reach. Asks the person if its site is not granted. */
export async function enterFrame(action: Action, { document, ref }: Target): Promise<PageDocument> {
  const { access } = action;
  const find = async () => {
    const frames = await action.awaitPage(async () => framesOf(access, await topDocument(access)));
    return frames.find(({ element }) => element.ref === ref && element.document.documentId === document.documentId);
  };
  let frame = await find();
  if (frame?.kind === 'ungranted') {
    await access.requireGrant(frame.site);
    frame = await find();
  }
  if (frame?.kind === 'granted') return frame.document;
  throw new CommandError(
    'not_actionable',
    "The input would go to a frame that shows no site's page, such as an extension's, and Baton sends none there.",
  );
}
