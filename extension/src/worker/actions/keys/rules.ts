import { maskEchoes } from '../../../common/secrets/mask';
import { CommandError } from '../../../protocol/failure';
import type { KeyTarget } from '../../../protocol/page-calls/actions';
import type { Chord } from '../../driver/keys/layout';

/** Keys that leave a field's text as it is, whatever is held with them. */
const NON_EDITING_KEYS = /^(Tab|Escape|Arrow\w+|Home|End|Page\w+|Shift|Control|Alt|Meta)$/;

/** The clipboard is the person's: what is in it is not for the agent, and a secret must not get into it. */
export function refuseClipboard({ key, modifiers }: Chord): void {
  const hasCommandKey = modifiers.includes('control') || modifiers.includes('meta');
  const isClipboardKey =
    (hasCommandKey && /^Key[CVX]$/.test(key.code)) ||
    (key.key === 'Insert' && modifiers.length > 0) ||
    (key.key === 'Delete' && modifiers.includes('shift') && !hasCommandKey);
  if (!isClipboardKey) return;
  throw new CommandError(
    'invalid_argument',
    "Copy, cut and paste are not available: the clipboard is the person's. Read text with browser_read, and enter it with browser_fill.",
  );
}

/** A secret is masked only while it is complete, so a key that shortens or splits it would reveal it. */
export function refuseEditingSecret({ key, modifiers }: Chord, target: KeyTarget, secrets: readonly string[]): void {
  const hasCommandKey = modifiers.includes('control') || modifiers.includes('meta');
  // The history of edits is the document's, not the focused field's.
  if (hasCommandKey && /^Key[ZY]$/.test(key.code) && target.documentHasSecrets) {
    throw new CommandError(
      'not_actionable',
      'Undo and redo could change a secret field of this page. Set the value that you want with browser_fill.',
    );
  }
  const holdsSecret = target.isSecret ? target.text !== '' : maskEchoes(target.text, secrets) !== target.text;
  const submits = key.key === 'Enter' && target.isSingleLine;
  const selectsAll = hasCommandKey && key.key === 'a';
  if (!holdsSecret || NON_EDITING_KEYS.test(key.key) || submits || selectsAll) return;
  throw new CommandError(
    'not_actionable',
    `${target.description} holds a secret, which keys may not edit. Replace its whole value with browser_fill.`,
  );
}
