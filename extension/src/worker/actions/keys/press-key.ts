import type { KeyTarget } from '../../../protocol/page-calls/actions';
import type { PressKey, RepeatKey } from '../../../protocol/wire';
import { type PageDocument, topDocument } from '../../documents';
import type { Input } from '../../driver/input';
import { eventsOf, parseChord } from '../../driver/keys/chord';
import { hiddenAt } from '../../state/vault';
import type { Action } from '../action';
import { enterFrame } from '../frames';
import { pressEnter } from './enter';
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
    const [target, document] = await findKeyTarget(
      action,
      chord.key.key === 'Tab',
      index === 0 ? (ref ?? '') : undefined,
    );
    refuseEditingSecret(chord, target, await hiddenAt(...document.urls));
    const send = (...inputs: Input[]) => action.sendInputs(...inputs);
    const submits = target.isSingleLine && chord.key.key === 'Enter' && chord.modifiers.length === 0;
    return submits ? pressEnter(action, document, send) : send(...eventsOf(chord));
  });
}

/** Follows the focus down through the frames, each of which must be granted. */
async function findKeyTarget(
  action: Action,
  movesFocus: boolean,
  reportedAs: string | undefined,
): Promise<[KeyTarget, PageDocument]> {
  for (let document = await action.awaitPage(() => topDocument(action.access)); ; ) {
    if (reportedAs !== undefined) void action.reportTarget(reportedAs, 'press', { document });
    const [, focus] = await Promise.all([action.watch(document), action.callPage(document, 'findFocus', movesFocus)]);
    if (focus.kind === 'element') return [focus, document];
    document = await enterFrame(action, { document, ref: focus.ref });
  }
}
