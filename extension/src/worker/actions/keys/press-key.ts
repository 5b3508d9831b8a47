import type { KeyTarget } from '../../../protocol/page-calls/actions';
import type { PressKey, RepeatKey } from '../../../protocol/wire';
import { topDocument } from '../../documents';
import { eventsOf, parseChord } from '../../driver/keys/chord';
import { hiddenAt } from '../../state/vault';
import type { Action } from '../action';
import { enterFrame } from '../frames';
import { sendKeySequence } from './key-sequence';
import { refuseClipboard, refuseEditingSecret } from './rules';

/** Presses a key or chord, once or several times, on the given element, or on the focused one. */
export async function pressKey(action: Action, command: PressKey | RepeatKey): Promise<void> {
  const { key, ref } = command;
  const chord = parseChord(key);
  refuseClipboard(chord);
  action.interceptChoosers();
  if (ref !== undefined) {
    const target = await action.locate(ref);
    await action.watch(target.document);
    await action.callPage(target.document, 'focus', target.ref);
  }
  await sendKeySequence(action, command.type === 'repeat_key' ? command.count : 1, async (index) => {
    // Each key may move the focus, to a secret or to another frame.
    const [target, urls] = await findKeyTarget(action, chord.key.key === 'Tab', index === 0 ? (ref ?? '') : undefined);
    refuseEditingSecret(chord, target, await hiddenAt(...urls));
    return action.sendInputs(...eventsOf(chord));
  });
}

/** Follows the focus down through the frames, each of which must be granted. */
async function findKeyTarget(
  action: Action,
  movesFocus: boolean,
  reportedAs: string | undefined,
): Promise<[KeyTarget, urls: string[]]> {
  for (let document = await action.awaitPage(() => topDocument(action.access)); ; ) {
    if (reportedAs !== undefined) void action.reportTarget(reportedAs, 'press', { document });
    const [, focus] = await Promise.all([action.watch(document), action.callPage(document, 'findFocus', movesFocus)]);
    if (focus.kind === 'element') return [focus, document.urls];
    document = await enterFrame(action, { document, ref: focus.ref });
  }
}
