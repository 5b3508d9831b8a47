import { isSameLabel, longerLabel, notesOnChoice } from '../../../common/fill/labels';
import { CommandError } from '../../../protocol/failure';
import type { List, Option, ReadBackResult } from '../../../protocol/page-calls/fill';
import { isRemoval, type Target } from '../../documents';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';
import { clickOn } from '../click';
import { settle } from '../settle';
import { sendKeys } from './keys';
import { refuseLongerLabel } from './longer-label';
import { dropCompletion, type Entry, replaceText, typeFilter } from './text';

/** Options may come from a timer that is too long for settling to wait for. */
const LATE_OPTIONS_MS = 2000;
/** For a list that says that it is loading. */
const LOADING_MS = 8000;
const MOST_STRAYS = 50;

interface Choosing extends Entry {
  readonly isEditable: boolean;
  readonly isSubmitted: boolean;
}

/** What a list has for a label. */
interface Offer {
  option?: Option;
  labels: string[];
  wasFiltered: boolean;
}

/** Chooses options of a combobox or list box, as a person does: open or type, wait, click. Others are dropped. */
export async function choose(
  action: Action,
  control: Target,
  labels: string[],
  { isEditable, isSubmitted, readBack, decision }: Choosing,
): Promise<ReadBackResult> {
  const { document, ref } = control;
  let hasClicked = false;
  // The other choices are dropped last, so that a fill which fails has taken none away.
  const chips = await action.ask(document, 'beginChoosing', ref);
  const missing = labels.filter((label) => !chips.some((chip) => isSameLabel(chip, label)));
  for (const [index, label] of missing.entries()) {
    if (label === '' && isEditable) await replaceText(action, control, '');
    if (label === '') continue;
    let offer = await offerFor(action, control, label, isEditable);
    if (isEditable && !offer.option?.isExact) {
      if (labels.length === 1 && chips.length === 0 && (await keepsAsText(action, control, label, offer)))
        return readBack();
      if (!offer.option && (await becomesChip(action, control, label))) continue;
      // Where one can type, a longer label may be a mere suggestion, and the agent could not take it back.
      if (isSubmitted || !offer.option) throw await noSuchOption(action, control, offer);
      offer = await offerFor(action, control, label, isEditable, offer.option.label);
    }
    const { option } = offer;
    if (!option) {
      if (!isEditable) await close(action, control);
      throw await noSuchOption(action, control, offer);
    }
    if (isSubmitted && !option.isExact) refuseLongerLabel(longerLabel(option.label, '', label));
    await action.ask(document, 'noteChoice', ref, label, option, offer.labels);
    action.notes.push(...notesOnChoice(option.label, label));
    if (!option.isChosen && index === missing.length - 1) decision.comesNext();
    if (!option.isChosen) await clickOn(action, { document, ref: option.ref });
    hasClicked ||= !option.isChosen;
    await settle(action);
  }
  try {
    await dropStrays(action, control, labels);
    const dropped = chips.filter((chip) => !labels.some((label) => isSameLabel(chip, label)));
    if (dropped.length > 0 && labels.some(Boolean)) action.notes.push(noteOnDropped(dropped));
    await close(action, control);
  } catch (error) {
    if (!isRemoval(error)) throw error;
    // The choice may have made the page draw the control anew, and its heir then shows the value.
    const heir = await readBack();
    if (heir.mismatch || heir.isGone) throw error;
    return heir;
  }
  const finding = await readBack();
  if (!finding.mismatch || !hasClicked || (await action.ask(document, 'showsAnOption', ref))) return finding;
  throw new CommandError(
    'outcome_unknown',
    'The option was clicked, but the control does not show whether it took it. Look at the page before trying again.',
  );
}

const noteOnDropped = (chips: string[]) =>
  `A fill replaces the earlier choices: ${JSON.stringify(chips)}. To keep some, give them all as values.`;

/** @param known the label of the option that an earlier look found for this one */
async function offerFor(
  action: Action,
  control: Target,
  label: string,
  isEditable: boolean,
  known = label,
): Promise<Offer> {
  const { document, ref } = control;
  const chipsBefore = isEditable ? await action.ask(document, 'chipLabels', ref) : [];
  let list = await look(action, control, label);
  if (!isEditable && !list.isOpen) list = await open(action, control, label);
  const filter = isEditable ? ref : list.option ? undefined : list.filter;
  if (filter) {
    await typeFilter(action, { document, ref: filter }, label);
    // What is listed right after typing is about to be replaced.
    await settle(action);
  }
  list = await awaitOption(action, control, known, filter !== undefined);
  // A search on the server may know "Paris", but not "Paris, France".
  const [firstWord = label] = /^[\p{L}\p{N}]{2,}/u.exec(label) ?? [];
  let option = list.option ?? (await action.ask(document, 'searchList', ref, label));
  // A field that ends an entry at a comma or a space must not get the text again.
  const hasMadeChips = async () =>
    isEditable && (await action.ask(document, 'chipLabels', ref)).length > chipsBefore.length;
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
  { labels, wasFiltered }: Offer,
): Promise<boolean> {
  const { document, ref } = control;
  await dropCompletion(action, control, text);
  await action.ask(document, 'leaveField');
  await settle(action);
  if (!(await action.ask(document, 'keepsFreeText', ref, text))) return false;
  const offered = labels.length > 0 ? ` ${await action.ask(document, 'describeOptions', labels, wasFiltered)}` : '';
  action.notes.push(
    `The field keeps the text as it was typed, and no option was chosen. If the page needs one, fill in its whole label.${offered}`,
  );
  return true;
}

/** A field for tags or recipients makes a choice of any text when it is left. */
async function becomesChip(action: Action, { document, ref }: Target, text: string): Promise<boolean> {
  await action.ask(document, 'leaveField');
  await settle(action);
  return (await action.ask(document, 'chipLabels', ref)).some((chip) => isSameLabel(chip, text));
}

async function noSuchOption(action: Action, { document, ref }: Target, offer: Offer): Promise<CommandError> {
  const subject = await action.ask(document, 'descriptionOf', ref);
  const shown = await action.ask(document, 'describeOptions', offer.labels, offer.wasFiltered);
  return new CommandError('value_not_set', `${subject} has no option with that label. ${shown}`);
}

function look(action: Action, { document, ref }: Target, label: string): Promise<List> {
  return action.ask(document, 'readList', ref, label);
}

async function open(action: Action, control: Target, label: string): Promise<List> {
  const { document, ref } = control;
  await clickOn(action, { document, ref: await action.ask(document, 'openerOf', ref) });
  await settle(action);
  return look(action, control, label);
}

/** A list that was not asked a question, and shows options, has no more to come. */
async function awaitOption(action: Action, control: Target, label: string, wasAsked: boolean): Promise<List> {
  const start = performance.now();
  for (;;) {
    const list = await look(action, control, label);
    const patienceMs = list.isLoading ? LOADING_MS : wasAsked || list.labels.length < 2 ? LATE_OPTIONS_MS : 0;
    if (list.option || performance.now() - start >= patienceMs || action.access.remainingMs() <= 0) return list;
    await settle(action);
  }
}

async function dropStrays(action: Action, control: Target, labels: string[]): Promise<void> {
  const { document, ref } = control;
  const tried = new Set<string>();
  for (let dropped = 0; dropped < MOST_STRAYS; dropped++) {
    const stray = await action.ask(document, 'unwantedChoice', ref, labels);
    if (!stray || tried.has(stray.state)) return;
    tried.add(stray.state);
    if (stray.ref) await clickOn(action, { document, ref: stray.ref });
    else {
      await action.ask(document, 'focus', ref);
      await sendKeys(action, document, ...keystroke('Backspace'));
    }
    await settle(action);
  }
}

/** A list that stays open would cover the next field. Escape is sent only then, as it would otherwise close a dialog. */
async function close(action: Action, { document, ref }: Target): Promise<void> {
  if (!(await action.ask(document, 'isLeftOpen', ref))) return;
  await sendKeys(action, document, ...keystroke('Escape'));
  await settle(action);
}
