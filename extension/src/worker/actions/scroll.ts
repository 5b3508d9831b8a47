import type { Direction } from '../../protocol/wire';
import type { PageDocument } from '../documents';
import type { Action } from './action';

/** Scrolls the page or an element, and waits for the page to receive the scroll event. */
export async function scroll(
  action: Action,
  { document, ref }: { document: PageDocument; ref?: string },
  direction?: Direction,
): Promise<void> {
  // A ref whose element has gone must be refused before the call counts as an input.
  await Promise.all([action.watch(document), ref && action.callPage(document, 'descriptionOf', ref)]);
  await action.awaitPage(() =>
    action.runAsInput(async () => {
      action.notes.push(await document.call('scroll', ref, direction));
      // The scroll event fires only with the next frame.
      await document.call('nextFrame');
    }),
  );
}
