import { clip } from '../../../common/outline-line';
import { maskText } from '../../../common/secrets/mask';
import { isInput } from '../../../protocol/command-kinds';
import type { Effects, PageCommand, PageView, Results } from '../../../protocol/wire';
import type { Action } from '../../actions/action';
import { rejectionNote } from '../../actions/request-outcome';
import type { Page } from '../../policy/pages';
import { unresolvedErrorsOf } from '../../recipes/messages';
import { hiddenAt } from '../../state/vault';

const MAX_MESSAGES = 3;
const MAX_MESSAGE_LENGTH = 200;
/** Looks like a note, but is part of the outline. */
const OUTLINE_GAP = / lines? left out\)$/;

export type StepResult = Results[PageCommand['type']];

/** What a step's own reply would have said that the page after later steps may no longer show. */
export async function notesOf(
  command: PageCommand,
  view: PageView,
  effects: Effects | undefined,
  lastingError?: string,
): Promise<string[]> {
  const leading = command.type === 'snapshot' ? '' : (/^(\(.*\)(\n|$))+/.exec(view.snapshot ?? '')?.[0] ?? '');
  const messages = effects?.messages.filter(({ text }) => !leading.includes(text)) ?? [];
  // The reply as a whole is masked for the site on which the steps end, which may be another.
  const hidden = await hiddenAt(view.url);
  const notes = [
    ...leading.split('\n').flatMap((note) => (OUTLINE_GAP.test(note) ? [] : note.slice(1, -1))),
    effects?.loaded &&
      command.type !== 'navigate' &&
      `It led to ${view.url}${view.title ? `, ${JSON.stringify(view.title)}` : ''}.`,
    ...dialogNamesIn(command, view).map((name) => `The page showed the dialog ${JSON.stringify(name)}.`),
    view.dialog && `A dialog (${view.dialog.type}) said: ${view.dialog.message}`,
    ...messages.slice(0, MAX_MESSAGES).map(({ text }) => `The page said: ${clip(text, MAX_MESSAGE_LENGTH)}`),
    lastingError && `The page still says: ${clip(lastingError, MAX_MESSAGE_LENGTH)}`,
    effects?.rejectedWith && rejectionNote(effects.rejectedWith),
    effects?.changed === false && command.type === 'click' && 'Nothing changed on the page.',
  ];
  return [...new Set(notes)].flatMap((note) => (note ? maskText(note, hidden) : []));
}

/** The names of the page's own dialogs among the changes of an input. */
function dialogNamesIn(command: PageCommand, { snapshot = '' }: PageView): string[] {
  if (command.type === 'snapshot' || !/^Changed:$/m.test(snapshot)) return [];
  return [...snapshot.matchAll(/^ *- (?:alert)?dialog ("(?:[^"\\]|\\.)*")/gm)].map(([, name = '""']) =>
    JSON.parse(name),
  );
}

/** The part of a step's result that the agent ran the step for. */
export function keptResultOf(command: PageCommand, result: StepResult): StepResult | undefined {
  if (!('pageId' in result)) return result;
  const { pageId, url, snapshot, markdown, nextCursor, copied } = result;
  if (command.type === 'snapshot' || command.type === 'read') return { pageId, url, snapshot, markdown, nextCursor };
  return copied === undefined ? undefined : { pageId, url, copied };
}

/** Whether an extraction has fewer rows than were asked for. */
export function isCutShort(command: PageCommand, result: StepResult): boolean {
  return command.type === 'extract' && 'complete' in result && !result.complete && result.rows !== command.maxRows;
}

/** An earlier input's error that the page still shows after another try, which it may have refused for the same reason. */
export function lastingErrorOf(page: Page, action: Action, command: PageCommand, effects: Effects): string | undefined {
  const isTry = effects.wrote || action.socketMessages > 0 || (command.type === 'click' && !effects.changed);
  const isAnswered = effects.messages.some(({ tone }) => tone === 'success' || tone === 'error');
  return isTry && !isAnswered && canBeRefused(command) ? unresolvedErrorsOf(page)[0] : undefined;
}

/** A fill that submits nothing cannot: a form may complain of one field while another is being filled. */
const canBeRefused = (command: PageCommand) => isInput(command) && (command.type !== 'fill' || command.submit);

/** Whether the site refused what a step did. */
export function wasRefused(command: PageCommand, view: PageView, effects: Effects | undefined): boolean {
  if (!effects || !canBeRefused(command)) return false;
  if (dialogNamesIn(command, view).some((name) => /\b(error|failed)\b/i.test(name))) return true;
  return (
    effects.rejectedWith > 0 || (command.type !== 'navigate' && effects.messages.some(({ tone }) => tone === 'error'))
  );
}
