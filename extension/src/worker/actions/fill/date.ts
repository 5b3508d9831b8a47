import { CommandError } from '../../../protocol/failure';
import type { CalendarStep } from '../../../protocol/page-calls/fill';
import type { Target } from '../../documents';
import type { Action } from '../action';
import { clickOn } from '../click';
import { settle } from '../settle';
import { type EntryContext, replaceText, typeText } from './text';

/** Clicking through this many months is quicker than finding the field's date format. */
const NEAR_MONTHS = 2;
const MAX_MONTH_CLICKS = 400;

/**
 * Sets a date field. If it has a calendar, clicking the day sets the value, because typed text can confuse day and
 * month and some pickers ignore it. Typing then only moves the calendar to the month.
 * @param formats the date in each format to try, likeliest first; empty if the field is not editable
 */
export async function setDate(
  action: Action,
  field: Target,
  iso: string,
  formats: string[],
  entry: EntryContext,
): Promise<void> {
  const { document, ref } = field;
  await action.callPage(document, 'recordShownElements');
  await clickOn(action, field);
  let step = await readCalendar(action, field, iso);
  const [likeliest] = formats;
  if (!step && likeliest) {
    await typeText(action, field, likeliest, await action.callPage(document, 'beginTyping', ref, likeliest), entry);
    // Some calendars open late, or only to typing.
    step = await readCalendar(action, field, iso);
    if (!step) return;
    entry.finalInput.reset();
  }
  step &&= await goToMonth(action, field, iso, formats, step);
  if (step?.kind === 'day' && !step.isDisabled) {
    entry.finalInput.markNext();
    await clickOn(action, { document, ref: step.ref });
    await settle(action);
    return;
  }
  const subject = await action.callPage(document, 'descriptionOf', ref);
  const problem = step ? 'Its calendar does not offer that day' : 'It shows no calendar';
  throw new CommandError('value_not_set', `${subject} did not take the date. ${problem}. Look at the page.`);
}

/** Brings an open calendar to the date's month, as far as it will go. */
async function goToMonth(action: Action, field: Target, iso: string, formats: string[], first: CalendarStep) {
  const { document, ref } = field;
  let step: CalendarStep | undefined = first;
  for (const format of formats) {
    if (!step || isNear(step) || !(await action.callPage(document, 'hasFocus', ref))) break;
    await replaceText(action, field, format);
    step = await readCalendar(action, field, iso);
  }
  for (let clicks = 0; step?.kind === 'turn' && step.ref && clicks < MAX_MONTH_CLICKS; clicks++) {
    const before: number = step.monthsAway;
    await clickOn(action, { document, ref: step.ref });
    step = await action.callPage(document, 'nextCalendarStep', ref, iso);
    if (!step || (step.kind === 'turn' && step.monthsAway === before)) step = await readCalendar(action, field, iso);
    if (step?.kind === 'turn' && step.monthsAway === before) break;
  }
  return step;
}

async function readCalendar(action: Action, { document, ref }: Target, iso: string) {
  await settle(action);
  return action.callPage(document, 'nextCalendarStep', ref, iso);
}

function isNear(step: CalendarStep): boolean {
  return step.kind === 'day' || Math.abs(step.monthsAway) <= NEAR_MONTHS;
}
