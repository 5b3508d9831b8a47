import { clip } from '../../../common/outline-line';
import { CommandError, isCode } from '../../../protocol/failure';
import { FOCUS_MOVED, UNCHANGED } from '../../reading/changes';
import { peekAtChanges } from '../../reading/view';
import type { Action } from '../action';

const CHANGES_TIMEOUT_MS = 2000;
const MAX_CHANGES_LENGTH = 1500;

/** Adds the page's changes to the error of a fill that failed after its first input. */
export async function withChanges(action: Action, error: unknown): Promise<unknown> {
  if (!(error instanceof CommandError && isCode(error, 'value_not_set') && action.sentInput)) return error;
  const changes = await action.awaitPage(() => peekAtChanges(action.access), CHANGES_TIMEOUT_MS).catch(() => undefined);
  const permissions = action.tab.prompts.pendingPermissions.map(({ name }) => name).join(', ');
  const cause = permissions && ` The page waits for the person to allow or block ${permissions}: use browser_handoff.`;
  if (!cause && (changes === UNCHANGED || changes?.startsWith(FOCUS_MOVED))) return error;
  const changesNote = changes
    ? `The page got input, and is not as it was:\n${clip(changes, MAX_CHANGES_LENGTH)}`
    : 'The page got input and may have changed. Look at it.';
  return new CommandError(error.code, `${error.message}${cause} ${changesNote}`, error.details);
}
