import type { PageView, Scroll } from '../../protocol/wire';
import type { PageDocument } from '../documents';
import { locate, topDocument } from '../documents';
import type { Action } from './action';
import { actAndReply } from './reply';
import { scroll } from './scroll';

/** Scrolls, and reports the pane's position after the page has settled. */
export function scrollAndReply(action: Action, command: Scroll): Promise<PageView> {
  let document: PageDocument | undefined;
  return actAndReply(action, {
    async act() {
      const { access } = action;
      const target = await action.awaitPage(async () =>
        command.ref ? locate(access, command.ref) : { document: await topDocument(access) },
      );
      await scroll(action, target, command.direction);
      document = target.document;
    },
    async confirm() {
      if (document && !action.hasNewDocument) action.notes.push(await action.callPage(document, 'scrollPosition'));
    },
  });
}
