import { isRemoval, type Target } from '../../documents';
import { notesOnChoice, plain } from '../../injected/acting/fill/labels';
import type { List, Option } from '../../injected/acting/fill/options';
import type { Finding } from '../../injected/acting/fill/read-back';
import { CommandError } from '../../protocol/failure';
import type { Action } from '../action';
import { clickOn } from '../click';
import { keystroke } from '../keys/chord';
import { settle } from '../settle';
import { clickToDecide, cutShort } from './cut-short';
import { sendKeys } from './keys';
import { type ReadBack, replaceText } from './text';

/** Options may come from a timer that is too long for settling to wait for. */
const LATE_OPTIONS_MS = 2000;
/** For a list that says that it is loading. */
const LOADING_MS = 8000;
const MOST_STRAYS = 50;

/** Chooses options of a combobox or list box, as a person does: open or type, wait, click. Others are dropped. */
export async function choose(
  action: Action,
  control: Target,
  labels: string[],
  isEditable: boolean,
  readBack: ReadBack,
): Promise<Finding> {
  const { document, ref } = control;
  let hasClicked = false;
  let chips = await action.ask(document, 'beginChoosing', ref);
  if (chips.length > 0) {
    chips = await dropStrays(action, control, labels)
      .then(() => action.ask(document, 'beginChoosing', ref))
      .catch(cutShort);
  }
  for (const label of labels) {
    if (label === '' && isEditable) await replaceText(action, control, '');
    if (label === '' || chips.some((chip) => plain(chip) === plain(label))) continue;
    const option = await optionFor(action, control, label, isEditable).catch(cutShort);
    if ('offered' in option) {
      if (isEditable && labels.length === 1 && chips.length === 0 && (await keepsAsText(action, control, label)))
        return readBack();
      if (!isEditable) await close(action, control);
      throw await noSuchOption(action, control, option.offered);
    }
    action.notes.push(...notesOnChoice(option.label, label));
    if (!option.isChosen) await clickToDecide(action, { document, ref: option.ref });
    hasClicked ||= !option.isChosen;
    await settle(action);
  }
  try {
    await dropStrays(action, control, labels);
    await close(action, control);
  } catch (error) {
    if (!isRemoval(error)) throw error;
    // The choice may have made the page draw the control anew, and its heir then shows the value.
    const heir = await readBack();
    if (heir.complaint || heir.isGone) throw error;
    return heir;
  }
  const finding = await readBack();
  if (!finding.complaint || !hasClicked || (await action.ask(document, 'showsAnOption', ref))) return finding;
  throw new CommandError(
    'outcome_unknown',
    'The option was clicked, but the control does not show whether it took it. Look at the page before trying again.',
  );
}

/** The option with a label, or else the labels that are on offer. */
async function optionFor(
  action: Action,
  control: Target,
  label: string,
  isEditable: boolean,
): Promise<Option | { offered: string[] }> {
  const { document, ref } = control;
  let list = await look(action, control, label);
  if (!isEditable && !list.isOpen) list = await open(action, control, label);
  const filter = isEditable ? ref : list.option ? undefined : list.filter;
  if (filter) {
    await replaceText(action, { document, ref: filter }, label);
    // What is listed right after typing is about to be replaced.
    await settle(action);
  }
  list = await awaitOption(action, control, label, filter !== undefined);
  // A search on the server may know "Paris", but not "Paris, France".
  const [firstWord = label] = /^[\p{L}\p{N}]{2,}/u.exec(label) ?? [];
  let option = list.option ?? (await action.ask(document, 'searchList', ref, label));
  if (!option && filter && firstWord !== label) {
    await replaceText(action, { document, ref: filter }, firstWord);
    await settle(action);
    list = await awaitOption(action, control, label, true);
    option = list.option;
    if (!option) await replaceText(action, { document, ref: filter }, label);
  }
  if (option) {
    await action.ask(document, 'noteChoice', ref, label, option, list.labels);
    return option;
  }
  return { offered: list.labels };
}

/** A combobox that only suggests keeps any text when it is left. One that demands a choice drops it. */
async function keepsAsText(action: Action, { document, ref }: Target, text: string): Promise<boolean> {
  await action.ask(document, 'leaveField');
  await settle(action);
  const keeps = await action.ask(document, 'holdsText', ref, text);
  if (keeps) action.notes.push('No option has that label. The field keeps the text as it was typed.');
  return keeps;
}

async function noSuchOption(action: Action, { document, ref }: Target, offered: string[]): Promise<CommandError> {
  const subject = await action.ask(document, 'descriptionOf', ref);
  const shown = await action.ask(document, 'listed', offered);
  return new CommandError('value_not_set', `${subject} has no option with that label. ${shown}`);
}

function look(action: Action, { document, ref }: Target, label: string): Promise<List> {
  return action.ask(document, 'lookAtList', ref, label);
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
    if (list.option || performance.now() - start >= patienceMs || action.visit.remainingMs() <= 0) return list;
    await settle(action);
  }
}

async function dropStrays(action: Action, control: Target, labels: string[]): Promise<void> {
  const { document, ref } = control;
  const tried = new Set<string>();
  for (let dropped = 0; dropped < MOST_STRAYS; dropped++) {
    const stray = await action.ask(document, 'strayChoice', ref, labels);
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
