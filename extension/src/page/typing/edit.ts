// Prepares a field for one edit, and checks the field's whole text afterwards.

import { firstDifference, hasSameWords, holdsValue } from '../../common/fill/compare';
import { clip } from '../../common/outline-line';
import type { Span } from '../../common/secrets/spans';
import { CommandError } from '../../protocol/failure';
import type { EditCheck, Receiver, ReceiverKind, TextEdit, TypingCalls } from '../../protocol/page-calls/typing';
import { actionSignal, watchAround } from '../actions/action-watch';
import { embedsDocument } from '../actions/control-state';
import { fieldOrReplacement, trackReplacement } from '../actions/fill/replaced-fields';
import { isCompleted } from '../actions/fill/suggestions';
import { focusAndGuardKeys } from '../actions/fill/typing';
import { findFocus } from '../actions/focus';
import { nextFrame, pollEachFrame } from '../actions/timing';
import { expiryCheck } from '../expiry';
import { describeElement } from '../reading/describe';
import { editorTextOf } from '../reading/editors';
import { collectSecrets, mask } from '../reading/masking';
import { beginInput, requireUnchangedMeaning } from '../ref-checks/unchanged-meaning';
import { elementOf, refOf } from '../refs';
import { textIn } from '../secrets/controls';
import { isSecretField, secretKindOf } from '../secrets/fields';
import { spanToEdit } from './edit-span';
import { focusForKeys } from './key-guard';
import { focusedReceiver, hasFocus, kindOf, notActionable, receiverFor } from './receiver';
import { OBJECT } from './rich-text';
import { modelOf } from './text-model';
import type { TextModel } from './types';

/** ProseMirror undoes a move to the start of its text for 200 ms after it gets the focus. */
const SELECT_TIMEOUT_MS = 600;
const RENDER_TIMEOUT_MS = 400;
/** Some code editors ask their server before they paste. */
const PASTE_TIMEOUT_MS = 1500;
const MAX_QUOTE_LENGTH = 200;

interface Edit {
  ref: string;
  kind: ReceiverKind;
  before: string;
  expected: string;
  /** What a code editor showed before the edit. */
  drawn?: string;
  /** The headings of a rich text before the edit. */
  headings: string[];
}

/** Undefined if the result cannot be checked. */
let current: Edit | undefined;

/** Focuses the element that takes the text, and selects what the text replaces. Changes no text. */
export const beginEdit: TypingCalls['beginEdit'] = async (namedRef, edit) => {
  current = undefined;
  if (namedRef !== undefined) {
    requireUnchangedMeaning(namedRef);
    beginInput(namedRef);
  }
  const named = namedRef === undefined ? undefined : elementOf(namedRef);
  if (named && embedsDocument(named)) return { kind: 'frame', ref: refOf(named) };
  const focus = findFocus(false);
  if (!named && focus.kind === 'frame') return focus;

  // The focus is outside this document only if the agent named its frame.
  const scope = named ?? (window === top || document.hasFocus() ? undefined : document.body);
  const field = scope ? receiverFor(scope) : focusedReceiver();
  const kind = kindOf(field);
  const takesOnlyKeys = kind === 'hidden' || kind === 'surface';
  const held = editorTextOf(field)?.text ?? textIn(field);
  if (isSecretField(field) ? held !== '' : takesOnlyKeys && mask(held) !== held)
    throw notActionable(field, 'holds a secret, which keys may not edit. Replace its whole value with browser_fill');
  // That the person once typed in a terminal does not make its later commands secret.
  const isSecret = takesOnlyKeys ? secretKindOf(field) !== undefined : isSecretField(field);
  const receiver: Receiver = { kind, ref: refOf(field), description: describeElement(field), isSecret };
  watchAround(field);
  if (takesOnlyKeys) {
    refusePlace(receiver, edit);
    focusForKeys(field, edit.text);
  } else {
    await prepareField(field, receiver, edit);
  }
  return receiver;
};

function refusePlace({ description }: Receiver, { at, replace }: TextEdit): void {
  if (at === undefined && replace === undefined) return;
  throw new CommandError(
    'not_actionable',
    `${description} has no text that can be read whole, so at and replace cannot be used. Move its caret with browser_press_key, and type without them.`,
  );
}

async function prepareField(field: Element, receiver: Receiver, edit: TextEdit): Promise<void> {
  const { kind, ref, description } = receiver;
  if (kind === 'line' && edit.text.includes('\n')) {
    const advice = 'Type the text, then press Enter with browser_press_key.';
    throw new CommandError('invalid_argument', `${description} takes a single line. ${advice}`);
  }
  const hadFocus = hasFocus(field);
  focusAndGuardKeys(field, /^(.|Unidentified|Backspace)$/);
  const model = modelOf(field);
  if (!model) {
    const drawn = editorTextOf(field)?.text ?? '';
    if (mask(drawn) !== drawn) throw notActionable(field, 'has masked text, which keys may not edit');
    return refusePlace(receiver, edit);
  }
  const throwIfExpired = expiryCheck();
  // The page may react to the focus by reformatting the text or moving the caret.
  if (!hadFocus) await nextFrame();
  throwIfExpired();
  const { text: before, selection } = model.read();
  // A caret that was never placed is at the start, and a selection without the focus cannot be seen.
  const caret = (!hadFocus && selection?.end) || before.length;
  const selected = hadFocus && selection ? selection : { start: caret, end: caret };
  const replace = kind === 'rich' ? edit.replace?.replaceAll('\u00a0', ' ') : edit.replace;
  const span = spanToEdit(description, before, selected, { ...edit, replace }, mask);
  const expected = before.slice(0, span.start) + edit.text + before.slice(span.end);
  const limit = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement ? field.maxLength : -1;
  if (kind !== 'code' && limit >= 0 && edit.text !== '' && expected.length > limit)
    throw new CommandError('value_not_set', `${description} takes at most ${limit} characters. Nothing was typed.`);

  // A code editor may have several carets, which then all take text at the caret.
  const isPlaced = isSameSpan(selection, span) && (kind !== 'code' || (edit.at ?? edit.replace) === undefined);
  if (!isPlaced && !(await select(model, before, span, throwIfExpired)))
    throw notActionable(
      field,
      'did not let the caret go to that place, which may be folded or too far away. Nothing was typed',
    );
  trackReplacement(ref);
  current = { ref, kind, before, expected, drawn: editorTextOf(field)?.text, headings: headingsIn(field) };
  actionSignal().addEventListener('abort', () => {
    current = undefined;
  });
}

const isSameSpan = (one: Span | undefined, other: Span) => one?.start === other.start && one.end === other.end;

/** Editors learn of a selection with the next frame, and may then put their own back. */
async function select(model: TextModel, text: string, span: Span, throwIfExpired: () => void): Promise<boolean> {
  const until = performance.now() + SELECT_TIMEOUT_MS;
  do {
    model.select(span);
    await nextFrame();
    throwIfExpired();
    const now = model.read();
    if (now.text !== text) return false;
    if (isSameSpan(now.selection, span)) return true;
  } while (performance.now() < until);
  return false;
}

/** @param waits whether the page may still be about to show the text */
export async function checkEdit(waits: boolean): Promise<EditCheck> {
  const edit = current;
  collectSecrets();
  if (!edit) return { note: 'The editor does not give its whole text, so the result was not checked.' };
  // Reading Monaco moves its caret, which would cancel a paste that is still under way.
  const hasRedrawn = () => {
    const field = fieldOrReplacement(edit.ref);
    return !field || editorTextOf(field)?.text !== edit.drawn;
  };
  if (waits && edit.kind === 'code') await pollEachFrame(hasRedrawn, PASTE_TIMEOUT_MS);
  let check: EditCheck = {};
  const isDone = () => {
    check = compare(edit);
    return !check.mismatch || check.isCompleted;
  };
  await pollEachFrame(isDone, waits ? RENDER_TIMEOUT_MS : 0);
  return check;
}

function compare({ ref, kind, before, expected, headings }: Edit): EditCheck {
  const field = fieldOrReplacement(ref);
  if (!field) return { note: 'The page took the field away, so its text could not be read back.' };
  const subject = describeElement(field);
  const comparable = (text: string) => (kind === 'rich' ? text.replaceAll(OBJECT, '').replaceAll('\u00a0', ' ') : text);
  const text = modelOf(field)?.read().text;
  if (text === undefined) return { note: `${subject} could not be read back.` };
  const [held, wanted] = [comparable(text), comparable(expected)];
  if (held === wanted) return { note: isSecretField(field) ? undefined : lostHeadingNote(field, headings, held) };
  const now = isSecretField(field) ? '' : ` ${describeDifference(held, wanted)}.`;
  const isReformatted = kind === 'line' ? holdsValue(held, wanted) : kind === 'rich' && hasSameWords(held, wanted);
  if (isReformatted && text !== before) return { note: `${subject} did not keep the text exactly as given.${now}` };
  const problem =
    text === before ? 'did not take the text, and is as it was.' : `does not hold the expected text.${now}`;
  return { mismatch: `${subject} ${problem}`, isCompleted: isCompleted(field, expected) };
}

const quoted = (text: string) => JSON.stringify(clip(text, MAX_QUOTE_LENGTH));

function headingsIn(field: Element): string[] {
  return [...field.querySelectorAll('h1, h2, h3, h4, h5, h6')].map((each) => each.textContent.trim()).filter(Boolean);
}

/** Some editors give a heading's format to the lines that are pasted at its start. */
function lostHeadingNote(field: Element, before: string[], text: string): string | undefined {
  if (before.length === 0) return undefined;
  const [now, lines] = [headingsIn(field), text.split('\n')];
  const lost = before.find((heading) => lines.includes(heading) && !now.some((each) => each.includes(heading)));
  return lost && `The editor no longer shows ${quoted(mask(lost))} as a heading.`;
}

function describeDifference(held: string, wanted: string): string {
  const line = held.includes('\n') && firstDifference(mask(held), mask(wanted));
  if (!line) return `It holds ${quoted(mask(held))}`;
  return line.text === undefined
    ? `It ends after line ${line.number - 1}`
    : `Its line ${line.number} is ${quoted(line.text)}`;
}
