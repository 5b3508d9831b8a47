import { CommandError } from '../../../protocol/failure';
import type { CalendarStep } from '../../../protocol/page-calls/fill';
import type { Target } from '../../documents';
import type { Action } from '../action';
import { clickOn } from '../click';
import { settle } from '../settle';
import { type EntryContext, replaceText, typeText } from './text';

/** Turning this many months is quicker than finding out how the field writes a date. */
const NEAR_MONTHS = 2;
const MAX_MONTH_CLICKS = 400;

/**
 * Sets a field that may have a calendar. Where it has, the click on the day decides: typed text does not tell the
 * third of April from the fourth of March, and some pickers ignore it. Typing only turns the calendar quickly.
 *
 * @param formats the ways to type the date, the likeliest first; none for a field that takes no typing
 */
export async function setDate(
  action: Action,
  field: Target,
  iso: string,
  formats: string[],
  entry: EntryContext,
): Promise<void> {
  const { document, ref } = field;
  await action.callPage(document, 'noteWhatIsShown');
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
