import type { Scroll } from '../../protocol/wire';
import { locate, type PageDocument, topDocument } from '../documents';
import type { Action } from './action';

/** Returns the document in which it scrolled. */
export async function scroll(action: Action, command: Scroll): Promise<PageDocument> {
  const { visit } = action;
  const { document, ref } = await action.guard(async () =>
    command.ref ? locate(visit, command.ref) : { document: await topDocument(visit), ref: undefined },
  );
  // A ref whose element has gone must be refused before the call counts as an input.
  await Promise.all([action.watch(document), ref && action.ask(document, 'descriptionOf', ref)]);
  await action.guard(() =>
    action.asInput(async () => {
      action.notes.push(await document.call('scroll', ref, command.direction));
      // The page hears of a scroll only as it draws the next frame.
      await document.call('nextFrame');
    }),
  );
  return document;
}
