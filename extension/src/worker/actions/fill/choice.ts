import { isSameLabel, longerLabel, notesOnChoice } from '../../../common/fill/labels';
import { CommandError } from '../../../protocol/failure';
import type { ListState, Option, ReadBackResult } from '../../../protocol/page-calls/fill';
import { isElementRemoved, type Target } from '../../documents';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';
import { clickOn } from '../click';
import { settle } from '../settle';
import { sendKeys } from './keys';
import { refuseLongerLabel } from './longer-label';
import { dropCompletion, type EntryContext, replaceText, typeFilter } from './text';

/** Options may come from a timer that is too long for settling to wait for. */
const LATE_OPTIONS_TIMEOUT_MS = 2000;
/** For a list that says that it is loading. */
const LOADING_TIMEOUT_MS = 8000;
const MAX_UNWANTED_CHOICES = 50;

interface ChoiceOptions extends EntryContext {
  readonly isEditable: boolean;
  readonly isSubmitted: boolean;
}

/** The result of searching a list for a label. */
interface OptionSearch {
  option?: Option;
  labels: string[];
  wasFiltered: boolean;
}

/** Selects options of a combobox or list box (open or type, wait, click) and deselects all others. */
export async function choose(
  action: Action,
  control: Target,
  labels: string[],
  { isEditable, isSubmitted, readBack, finalInput }: ChoiceOptions,
): Promise<ReadBackResult> {
  const { document, ref } = control;
  let hasClicked = false;
  // Other choices are removed last, so that a failed fill removes none.
  const chips = await action.callPage(document, 'beginChoosing', ref);
  const missing = labels.filter((label) => !chips.some((chip) => isSameLabel(chip, label)));
  for (const [index, label] of missing.entries()) {
    if (label === '' && isEditable) await replaceText(action, control, '');
    if (label === '') continue;
    let search = await searchForOption(action, control, label, isEditable);
    if (isEditable && !search.option?.isExact) {
      if (labels.length === 1 && chips.length === 0 && (await keepsAsText(action, control, label, search)))
        return readBack();
      if (!search.option && (await becomesChip(action, control, label))) continue;
      // Where one can type, a longer label may be a mere suggestion, and the agent could not take it back.
      if (isSubmitted || !search.option) throw await noSuchOptionError(action, control, search);
      search = await searchForOption(action, control, label, isEditable, search.option.label);
    }
    const { option } = search;
    if (!option) {
      if (!isEditable) await closeList(action, control);
      throw await noSuchOptionError(action, control, search);
    }
    if (isSubmitted && !option.isExact) refuseLongerLabel(longerLabel(option.label, '', label));
    await action.callPage(document, 'recordChoice', ref, label, option, search.labels);
    action.notes.push(...notesOnChoice(option.label, label));
    if (!option.isChosen && index === missing.length - 1) finalInput.markNext();
    if (!option.isChosen) await clickOn(action, { document, ref: option.ref });
    hasClicked ||= !option.isChosen;
    await settle(action);
  }
  try {
    await removeUnwantedChoices(action, control, labels);
    const dropped = chips.filter((chip) => !labels.some((label) => isSameLabel(chip, label)));
    if (dropped.length > 0 && labels.some(Boolean)) action.notes.push(describeDroppedChoices(dropped));
    await closeList(action, control);
  } catch (error) {
    if (!isElementRemoved(error)) throw error;
    // The choice may have made the page re-render the control, and the new element then shows the value.
    const redrawn = await readBack();
    if (redrawn.mismatch || redrawn.isGone) throw error;
    return redrawn;
  }
  const result = await readBack();
  if (!result.mismatch || !hasClicked || (await action.callPage(document, 'showsAnOption', ref))) return result;
  throw new CommandError(
    'outcome_unknown',
    'The option was clicked, but the control does not show whether it took it. Look at the page before trying again.',
  );
}

const describeDroppedChoices = (chips: string[]) =>
  `A fill replaces the earlier choices: ${JSON.stringify(chips)}. To keep some, give them all as values.`;

/** @param known the full option label that an earlier search found for `label` */
async function searchForOption(
  action: Action,
  control: Target,
  label: string,
  isEditable: boolean,
  known = label,
): Promise<OptionSearch> {
  const { document, ref } = control;
  const chipsBefore = isEditable ? await action.callPage(document, 'chipLabels', ref) : [];
  let list = await readList(action, control, label);
  if (!isEditable && !list.isOpen) list = await openList(action, control, label);
  const filter = isEditable ? ref : list.option ? undefined : list.filter;
  if (filter) {
    await typeFilter(action, { document, ref: filter }, label);
    // What is listed right after typing is about to be replaced.
    await settle(action);
  }
  list = await awaitOption(action, control, known, filter !== undefined);
  // A search on the server may know "Paris", but not "Paris, France".
  const [firstWord = label] = /^[\p{L}\p{N}]{2,}/u.exec(label) ?? [];
  let option = list.option ?? (await action.callPage(document, 'searchList', ref, label));
  // A field that ends an entry at a comma or a space must not get the text again.
  const hasMadeChips = async () =>
    isEditable && (await action.callPage(document, 'chipLabels', ref)).length > chipsBefore.length;
  if (!option && filter && firstWord !== label && !(await hasMadeChips())) {
    await typeFilter(action, { document, ref: filter }, firstWord);
    await settle(action);
    list = await awaitOption(action, control, label, true);
    option = list.option;
    if (!option) await typeFilter(action, { document, ref: filter }, label);
  }
  return { option, labels: list.labels, wasFiltered: filter !== undefined };
}

/** A combobox that only suggests keeps any text when it is left. One that demands a choice drops or rejects it. */
async function keepsAsText(
  action: Action,
  control: Target,
  text: string,
  { labels, wasFiltered }: OptionSearch,
): Promise<boolean> {
  const { document, ref } = control;
  await dropCompletion(action, control, text);
  await action.callPage(document, 'leaveField');
  await settle(action);
  if (!(await action.callPage(document, 'keepsFreeText', ref, text))) return false;
  const offered =
    labels.length > 0 ? ` ${await action.callPage(document, 'describeOptions', labels, wasFiltered)}` : '';
  action.notes.push(
    `The field keeps the text as it was typed, and no option was chosen. If the page needs one, fill in its whole label.${offered}`,
  );
  return true;
}

/** A tag or recipient field turns any text into a chip on blur. */
async function becomesChip(action: Action, { document, ref }: Target, text: string): Promise<boolean> {
  await action.callPage(document, 'leaveField');
  await settle(action);
  return (await action.callPage(document, 'chipLabels', ref)).some((chip) => isSameLabel(chip, text));
}

async function noSuchOptionError(
  action: Action,
  { document, ref }: Target,
  search: OptionSearch,
): Promise<CommandError> {
  const subject = await action.callPage(document, 'descriptionOf', ref);
  const shown = await action.callPage(document, 'describeOptions', search.labels, search.wasFiltered);
  return new CommandError('value_not_set', `${subject} has no option with that label. ${shown}`);
}

function readList(action: Action, { document, ref }: Target, label: string): Promise<ListState> {
  return action.callPage(document, 'readList', ref, label);
}

async function openList(action: Action, control: Target, label: string): Promise<ListState> {
  const { document, ref } = control;
  await clickOn(action, { document, ref: await action.callPage(document, 'openerOf', ref) });
  await settle(action);
  return readList(action, control, label);
}

/** Waits for the option to appear. Does not wait if the list shows several options and was not filtered or loading. */
async function awaitOption(action: Action, control: Target, label: string, wasQueried: boolean): Promise<ListState> {
  const start = performance.now();
  for (;;) {
    const list = await readList(action, control, label);
    const timeoutMs = list.isLoading
      ? LOADING_TIMEOUT_MS
      : wasQueried || list.labels.length < 2
        ? LATE_OPTIONS_TIMEOUT_MS
        : 0;
    if (list.option || performance.now() - start >= timeoutMs || action.access.remainingMs() <= 0) return list;
    await settle(action);
  }
}

async function removeUnwantedChoices(action: Action, control: Target, labels: string[]): Promise<void> {
  const { document, ref } = control;
  const tried = new Set<string>();
  for (let dropped = 0; dropped < MAX_UNWANTED_CHOICES; dropped++) {
    const unwanted = await action.callPage(document, 'unwantedChoice', ref, labels);
    if (!unwanted || tried.has(unwanted.state)) return;
    tried.add(unwanted.state);
    if (unwanted.ref) await clickOn(action, { document, ref: unwanted.ref });
    else {
      await action.callPage(document, 'focus', ref);
      await sendKeys(action, document, ...keystroke('Backspace'));
    }
    await settle(action);
  }
}

/** A list that stays open would cover the next field. Escape is sent only then, as it would otherwise close a dialog. */
async function closeList(action: Action, { document, ref }: Target): Promise<void> {
  if (!(await action.callPage(document, 'isLeftOpen', ref))) return;
  await sendKeys(action, document, ...keystroke('Escape'));
  await settle(action);
}
