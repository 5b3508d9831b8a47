import { withLineFeeds } from '../../../common/fill/compare';
import { CommandError } from '../../../protocol/failure';
import type { EditCheck, Receiver, TextEdit } from '../../../protocol/page-calls/typing';
import type { PageView, TypeText } from '../../../protocol/wire';
import { type PageDocument, topDocument } from '../../documents';
import { installEditorReader } from '../../documents/editor-reader';
import { keystroke } from '../../driver/keys/chord';
import { addToVault } from '../../state/vault';
import type { Action } from '../action';
import { withChanges } from '../fill/failure';
import { ignoreDocumentGone } from '../fill/field';
import { sendKeys } from '../fill/keys';
import { enterFrame } from '../frames';
import { actAndReply } from '../reply';
import { enterText, forwardKeys } from './enter-text';

/** Types into a field and reads its whole text back, or sends the text as keys to what cannot be read. */
export async function typeText(action: Action, command: TypeText): Promise<PageView> {
  const edit = editOf(command);
  let edited: PageDocument | undefined;
  return actAndReply(action, {
    async act() {
      action.interceptChoosers();
      const [document, receiver] = await beginEdit(action, command.ref, edit);
      if (receiver.isSecret) await addToVault([edit.text]);
      if (receiver.kind === 'hidden' || receiver.kind === 'surface')
        return forwardKeys(action, document, receiver, edit.text);
      const note = action.notes.push('The text was not read back.') - 1;
      await enterText(action, document, receiver, edit);
      let check = await action.callPage(document, 'checkEdit', true);
      if (check.isCompleted) {
        await sendKeys(action, document, ...keystroke('Backspace'));
        check = await action.callPage(document, 'checkEdit', true);
      }
      requireMatch(check, 'The text was sent, and the page may have used it: look before typing again.');
      action.notes[note] = check.note ?? '';
      edited = document;
    },
    async confirm() {
      const check = edited && (await action.callPage(edited, 'checkEdit', false).catch(ignoreDocumentGone));
      requireMatch(check ?? {}, 'The page changed it after it was typed, and may have used it.');
      if (check?.note && !action.notes.includes(check.note)) action.notes.push(check.note);
    },
  }).catch(async (error) => Promise.reject(await withChanges(action, error)));
}

function editOf({ text, at, replace }: TypeText): TextEdit {
  if (/[^\P{Cc}\r\n\t]/u.test(text)) {
    throw new CommandError(
      'invalid_argument',
      'The text has a control character other than a line break or a tab. Press such keys with browser_press_key.',
    );
  }
  return { text: withLineFeeds(text), at, replace: replace && withLineFeeds(replace) };
}

/** Starts at the named element or the top document, and follows the focus down through frames, which must be granted. */
async function beginEdit(action: Action, asked: string | undefined, edit: TextEdit): Promise<[PageDocument, Receiver]> {
  let at: { document: PageDocument; ref?: string } =
    asked === undefined
      ? { document: await action.awaitPage(() => topDocument(action.access)) }
      : await action.locate(asked);
  for (;;) {
    const { document, ref } = at;
    await Promise.all([action.watch(document), action.awaitPage(() => installEditorReader(document))]);
    const found = await action.callPage(document, 'beginEdit', ref, edit);
    if (found.kind !== 'frame') {
      await action.reportTarget(asked ?? '', found.kind === 'surface' ? 'press' : 'fill', { document, ref: found.ref });
      return [document, found];
    }
    at = { document: await enterFrame(action, { document, ref: found.ref }) };
  }
}

function requireMatch({ mismatch }: EditCheck, advice: string): void {
  if (mismatch) throw new CommandError('value_not_set', `${mismatch} ${advice}`);
}
