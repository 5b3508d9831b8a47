import { MASK } from '../../common/secrets/mask';
import { PARAMETER_NAME_PATTERN } from '../../protocol/rules';
import type { ReviewChoices } from '../../protocol/teaching';
import type { Entry, PageInfo, SaveDemonstration, VaryingValue } from '../../protocol/wire';
import type { Step } from './drafts';
import { maskEchoesIn } from './masking';
import { enteredBy } from './review';
import type { Demonstration } from './steps';

// Applies the person's choices on the review page to a demonstration, as a pure function.

const PARAMETER_NAME = new RegExp(`^${PARAMETER_NAME_PATTERN}$`, 'u');

type Lesson = Omit<SaveDemonstration, 'type' | 'id'>;

/** What is sent to the relay. Throws a message for the person if the choices do not make a recipe. */
export function lessonOf({ steps, offersSignIn }: Demonstration, choices: ReviewChoices): Lesson {
  const task = choices.task.trim();
  if (task === '') throw new Error('Name the task, so that an agent can ask for it.');
  const isKept = (step: Step, index: number) => !step.elsewhere && !choices.steps[index]?.isDropped;
  const kept = steps.flatMap((step, index) =>
    isKept(step, index) ? [{ entered: enteredBy(step.entry), varies: choices.steps[index]?.varies }] : [],
  );
  if (kept.length < 2 && !choices.returnsText)
    throw new Error('The recipe would only open a page. Keep a step, or let it return the page’s text.');

  // The relay itself makes a parameter of a value with a mask in it.
  const given = uniqueByName(kept.flatMap(({ varies }) => (varies && !varies.value.includes(MASK) ? [varies] : [])));
  const fixed = kept.flatMap(({ entered, varies }) => (entered !== undefined && !varies ? [entered] : []));
  const both = given.find(({ value }) => fixed.includes(value));
  if (both) throw new Error(`“${both.value}” is marked both as varying and as always the same. Choose one.`);

  const dropped = steps
    .flatMap((step, index) => (isKept(step, index) ? [] : (enteredBy(step.entry) ?? [])))
    .filter((value) => ![...fixed, ...given.map((each) => each.value)].some((each) => each.includes(value)));
  const entries = routeOf(steps, isKept);
  const last = entries.at(-1);
  if (choices.returnsText && last) entries.push(readAfter(last, entries, steps.findLast(isKept)?.openedPage));
  return {
    wordings: wordingsOf(task, given),
    entries: entries.map((entry) => maskEchoesIn(entry, dropped)),
    given,
    fixed,
    offersSignIn,
  };
}

function uniqueByName(values: VaryingValue[]): VaryingValue[] {
  const byName = new Map<string, string>();
  for (const { name, value } of values) {
    if (!PARAMETER_NAME.test(name))
      throw new Error(`The input name “${name}” must begin with a letter, and have only letters, digits and _.`);
    if ((byName.get(name) ?? value) !== value) throw new Error(`Two different values have the input name “${name}”.`);
    byName.set(name, value);
  }
  return [...byName].map(([name, value]) => ({ name, value }));
}

/** If dropped steps led to a kept step's page or opened its tab, a navigation takes their place. */
function routeOf(steps: readonly Step[], isKept: (step: Step, index: number) => boolean): Entry[] {
  const route: Entry[] = [];
  const standIns = new Map<string, string>();
  const shownIn = new Map<string, string>();
  const displaced = new Set<string>();
  for (const [index, step] of steps.entries()) {
    const pageId = standIns.get(step.entry.pageId) ?? step.entry.pageId;
    const entry = { ...step.entry, pageId };
    if (!isKept(step, index)) {
      for (const opened of entry.effects.opened) standIns.set(opened.pageId, pageId);
      displaced.add(pageId);
      continue;
    }
    const needsPage = entry.type !== 'navigate' && entry.type !== 'return' && entry.from !== '';
    if (displaced.has(pageId) && needsPage && shownIn.get(pageId) !== entry.from) route.push(navigationTo(entry));
    if (pageId !== step.entry.pageId) entry.effects = { ...entry.effects, closed: false };
    else displaced.delete(pageId);
    shownIn.set(pageId, entry.landing.url);
    route.push(entry);
  }
  return route;
}

function navigationTo({ at, from, pageId }: Entry): Entry {
  const landing = { url: from, title: '', status: 0, readable: true };
  return { at, type: 'navigate', asked: '', value: '', url: from, from: '', landing, mutated: false, pageId };
}

/** After a step that opened a tab or closed its own, the last page is in another tab. */
function readAfter(last: Entry, route: Entry[], openedPage: PageInfo | undefined): Entry {
  const { at, effects } = last;
  const opener = route.find((entry) => entry.effects?.opened.some((tab) => tab.pageId === last.pageId));
  const ownTab = effects?.closed ? opener?.pageId : last.pageId;
  const [pageId, landing] = openedPage ? [effects?.opened.at(-1)?.pageId, openedPage] : [ownTab, last.landing];
  return { at, type: 'read', asked: '', value: '', url: '', from: landing.url, landing, mutated: false, pageId };
}

/** A name such as "Add a customer" has no place for values, so a second wording lists the inputs that it lacks. */
function wordingsOf(task: string, given: VaryingValue[]): string[] {
  const lacking = given.filter(
    ({ name, value }) => !task.includes(`{${name}}`) && !task.toLowerCase().includes(value.trim().toLowerCase()),
  );
  const inputs = lacking.map(({ name }) => `${name.replaceAll('_', ' ')} {${name}}`);
  return inputs.length === 0 ? [task] : [task, `${task} with ${new Intl.ListFormat('en-GB').format(inputs)}`];
}
