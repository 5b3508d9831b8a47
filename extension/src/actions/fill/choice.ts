import type { Target } from '../../documents';
import type { Found } from '../../injected/acting/fill/options';
import { CommandError } from '../../protocol/failure';
import type { Action } from '../action';
import { clickOn } from '../click';
import { keystroke } from '../keys/chord';
import { settle } from '../settle';
import { enter } from './text';

/** Options may come from a timer that is too long for settling to wait for. */
const LATE_OPTIONS_MS = 2000;
const MOST_MONTHS = 240;

/** Chooses options of an ARIA combobox or list box, as a person does: open or type, wait, click. */
export async function choose(action: Action, control: Target, labels: string[], isEditable: boolean): Promise<void> {
  const { document, ref } = control;
  for (const label of labels) {
    if (isEditable) await enter(action, control, label, await action.ask(document, 'beginTyping', ref, label));
    if (isEditable && label === '') continue;
    const option = await optionFor(action, control, label, isEditable);
    if (!option.isSelected) await clickOn(action, { document, ref: option.ref });
  }
  for (const stray of await action.ask(document, 'strayOptions', ref, labels))
    await clickOn(action, { document, ref: stray });
  await settle(action);
  await close(action, control);
}

async function optionFor(action: Action, control: Target, label: string, isEditable: boolean) {
  const find = (thorough: boolean): Promise<Found> =>
    action.ask(control.document, 'findOption', control.ref, label, thorough);
  let found = await find(false);
  if (!isEditable && 'shown' in found && !found.isOpen) await openList(action, control);
  // What is listed right after typing is about to be replaced.
  if (isEditable || 'shown' in found) await settle(action);
  const limit = performance.now() + Math.min(LATE_OPTIONS_MS, action.visit.remainingMs());
  for (found = await find(false); 'shown' in found && performance.now() < limit; found = await find(false)) {
    await settle(action);
  }
  if ('shown' in found) found = await find(true);
  if ('ref' in found) return found;
  await close(action, control);
  const subject = await action.ask(control.document, 'descriptionOf', control.ref);
  const typed = isEditable ? ' The text was typed, but nothing is chosen.' : '';
  throw new CommandError('value_not_set', `${subject} has no option with that label.${typed} ${found.shown}`);
}

/** The input of some selects is a single pixel behind their face, and opens by key. */
async function openList(action: Action, control: Target): Promise<void> {
  const aim = await action.ask(control.document, 'aim', control.ref, {
    attempt: 0,
    mustBeEnabled: true,
    mustBeStill: false,
  });
  if ('point' in aim) return clickOn(action, control);
  await action.ask(control.document, 'focus', control.ref);
  await action.input(...keystroke('ArrowDown'));
}

/** A list that stays open would cover the next field. Escape is sent only then, as it would otherwise close a dialog. */
async function close(action: Action, { document, ref }: Target): Promise<void> {
  if (await action.ask(document, 'isExpanded', ref)) await action.input(...keystroke('Escape'));
}

/** Opens the calendar of a read-only field, turns it to the month and clicks the day. */
export async function pickDay(action: Action, field: Target, iso: string): Promise<void> {
  const { document } = field;
  await clickOn(action, field);
  await settle(action);
  for (let turns = 0; turns < MOST_MONTHS; turns++) {
    const found = await action.ask(document, 'findDay', iso);
    if (!found) break;
    await clickOn(action, { document, ref: found.ref });
    if (found.isDay) return;
    await action.ask(document, 'nextFrame');
  }
  throw new CommandError(
    'value_not_set',
    'The field is read-only, and no calendar with that day opened. Look at the page, and click the day.',
  );
}
