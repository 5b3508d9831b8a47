import type { Toggle } from '../../../protocol/page-calls/fill';
import type { PageDocument } from '../../documents';
import type { Action } from '../action';
import { clickOn } from '../click';
import type { FinalInput } from './final-input';
import { awaitNavigation } from './navigation';

/** A toggle with a mixed state has three, so any of them is at most two clicks away. */
const MAX_CLICKS = 2;

/** Clicks each toggle that lacks its state. One click may change others, as "Select all" does, so each is read first. */
export async function setToggles(
  action: Action,
  document: PageDocument,
  toggles: Toggle[],
  finalInput: FinalInput,
): Promise<void> {
  let hasClicked = false;
  for (const [index, { ref, wanted, ...planned }] of toggles.entries()) {
    let now = hasClicked ? await action.callPage(document, 'toggleState', ref) : planned;
    for (let clicks = 0; now && now.state !== wanted && clicks < MAX_CLICKS; clicks++) {
      const { state, switchRef } = now;
      if (hasClicked) await awaitNavigation(action, true);
      const isLast = toggles.slice(index + 1).every((later) => later.state === later.wanted);
      if (isLast && (state !== 'mixed' || wanted === 'true')) finalInput.markNext();
      else finalInput.reset();
      await clickOn(action, { document, ref: switchRef });
      hasClicked = true;
      now = await action.callPage(document, 'toggleState', ref, state);
      // A click that shows no effect may still be on its way to a server, and another would undo it.
      if (now?.state === state) break;
    }
  }
}
