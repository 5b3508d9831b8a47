import { CommandError } from '../../../protocol/failure';
import type { KeyTarget } from '../../../protocol/page-calls/actions';
import type { PressKey, RepeatKey } from '../../../protocol/wire';
import { topDocument } from '../../documents';
import { eventsOf, parseChord } from '../../driver/keys/chord';
import { hiddenAt } from '../../state/vault';
import type { Action } from '../action';
import { enterFrame } from '../frames';
import { refuseClipboard, refuseEditingSecret } from './rules';

/** Presses a key or chord on the given element, or on the focused one. */
export async function pressKey(action: Action, { key, ref }: PressKey | RepeatKey): Promise<void> {
  const chord = parseChord(key);
  refuseClipboard(chord);
  action.interceptChoosers();
  if (ref !== undefined) {
    const target = await action.locate(ref);
    await action.watch(target.document);
    await action.callPage(target.document, 'focus', target.ref);
  }
  const [target, urls] = await findKeyTarget(action, chord.key.key === 'Tab', ref);
  refuseEditingSecret(chord, target, await hiddenAt(...urls));
  if (!(await action.sendInputs(...eventsOf(chord)))) {
    throw new CommandError(
      'outcome_unknown',
      'The key may or may not have arrived. Look at the page before trying again.',
    );
  }
}

/** Follows the focus down through the frames, each of which must be granted. */
async function findKeyTarget(
  action: Action,
  movesFocus: boolean,
  refOrLocator = '',
): Promise<[KeyTarget, urls: string[]]> {
  for (let document = await action.awaitPage(() => topDocument(action.access)); ; ) {
    void action.reportTarget(refOrLocator, 'press', { document });
    const [, focus] = await Promise.all([action.watch(document), action.callPage(document, 'findFocus', movesFocus)]);
    if (focus.kind === 'element') return [focus, document.urls];
    document = await enterFrame(action, { document, ref: focus.ref });
  }
}
