import { CommandError } from '../../../protocol/failure';
import type { KeyTarget } from '../../../protocol/page-calls/actions';
import type { PressKey } from '../../../protocol/wire';
import { locate, topDocument } from '../../documents';
import { eventsOf, parseChord } from '../../driver/keys/chord';
import { hiddenAt } from '../../state/vault';
import type { Action } from '../action';
import { enterFrame } from '../frames';
import { refuseClipboard, refuseEditingSecret } from './rules';

export async function pressKey(action: Action, { key, ref }: PressKey): Promise<void> {
  const chord = parseChord(key);
  refuseClipboard(chord);
  action.interceptChoosers();
  if (ref !== undefined) {
    const target = await action.guard(() => locate(action.access, ref));
    await action.watch(target.document);
    await action.ask(target.document, 'focus', target.ref);
  }
  const [target, urls] = await keyTarget(action, chord.key.key === 'Tab', ref);
  refuseEditingSecret(chord, target, await hiddenAt(...urls));
  if (!(await action.input(...eventsOf(chord)))) {
    throw new CommandError(
      'outcome_unknown',
      'The key may or may not have arrived. Look at the page before trying again.',
    );
  }
}

/** Follows the focus down through the frames, each of which must be granted. */
async function keyTarget(action: Action, movesFocus: boolean, asked = ''): Promise<[KeyTarget, urls: string[]]> {
  for (let document = await action.guard(() => topDocument(action.access)); ; ) {
    void action.noteTarget(asked, 'press', { document });
    const [, focus] = await Promise.all([action.watch(document), action.ask(document, 'findFocus', movesFocus)]);
    if (focus.kind === 'element') return [focus, document.urls];
    document = await enterFrame(action, { document, ref: focus.ref });
  }
}
