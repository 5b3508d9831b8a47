import { expect, test } from 'vitest';
import type { ReviewChoices, StepChoice } from '../../protocol/teaching';
import { act, inTab, load, open, shown, urlOf } from './events.fixture';
import { lessonOf } from './lesson';

const KEEP: StepChoice = { isDropped: false };
const DROP: StepChoice = { isDropped: true };
const varies = (name: string, value: string): StepChoice => ({ isDropped: false, varies: { name, value } });
const choose = (steps: StepChoice[], more: Partial<ReviewChoices> = {}): ReviewChoices => ({
  task: 'Add a customer',
  steps: [KEEP, ...steps],
  returnsText: false,
  ...more,
});
const form = (name: string, city: string) =>
  shown(open('/'), act('fill', 'Name', { value: name }), act('fill', 'City', { value: city }));
const newTab = shown(
  open('/'),
  act('click', 'Pick'),
  inTab(2, { kind: 'opened', openerId: 1 }, ...load('/picker'), act('click', 'Red')),
);

test('a value is fixed only if it does not vary, and a second wording has the inputs that the name lacks', () => {
  expect(lessonOf(form('Ada', 'Oslo'), choose([varies('first_name', 'Ada'), KEEP]))).toMatchObject({
    given: [{ name: 'first_name', value: 'Ada' }],
    fixed: ['Oslo'],
    wordings: ['Add a customer', 'Add a customer with first name {first_name}'],
  });
  expect(lessonOf(form('Ada', 'Oslo'), choose([varies('name', 'Ada'), KEEP], { task: 'Add Ada' })).wordings).toEqual([
    'Add Ada',
  ]);
});

test.each([
  ['Name the task', form('Ada', 'Oslo'), choose([KEEP, KEEP], { task: ' ' })],
  ['only open a page', form('Ada', 'Oslo'), choose([DROP, DROP])],
  ['must begin with a letter', form('Ada', 'Oslo'), choose([varies('first name', 'Ada'), KEEP])],
  ['Two different values', form('Ada', 'Oslo'), choose([varies('x', 'Ada'), varies('x', 'Oslo')])],
  ['marked both', form('Paris', 'Paris'), choose([varies('name', 'Paris'), KEEP])],
])('refuses with "%s"', (message, demonstration, choices) => {
  expect(() => lessonOf(demonstration, choices)).toThrow(message);
});

test('a navigation replaces a dropped step that led to the next page, and no other', () => {
  const work = shown(open('/'), act('click', 'Menu'), act('click', 'New'), load('/new'), act('click', 'Save'));
  const routeOf = (steps: StepChoice[]) => lessonOf(work, choose(steps)).entries.map(({ type, url }) => url || type);
  expect(routeOf([KEEP, DROP, KEEP])).toEqual([urlOf('/'), 'click', urlOf('/new'), 'click']);
  expect(routeOf([DROP, KEEP, KEEP])).toEqual([urlOf('/'), 'click', 'click']);
});

test('the steps of a tab whose opening is dropped move to its opener', () => {
  expect(lessonOf(newTab, choose([DROP, KEEP])).entries).toMatchObject([
    { pageId: 'tab-1' },
    { pageId: 'tab-1', url: urlOf('/picker') },
    { pageId: 'tab-1', type: 'click' },
  ]);
});

test('a dropped value is not sent, not even in a later address', () => {
  const work = shown(
    open('/'),
    act('fill', 'Find', { value: 'damson' }),
    act('click', 'Go'),
    load('/?q=damson'),
    act('click', 'Help'),
  );
  expect(JSON.stringify(lessonOf(work, choose([DROP, KEEP, KEEP])))).not.toContain('damson');
});

test('the text is read in the tab that the last step opened', () => {
  expect(lessonOf(newTab, choose([KEEP, DROP], { returnsText: true })).entries.at(-1)).toMatchObject({
    type: 'read',
    pageId: 'tab-2',
    landing: { url: urlOf('/picker') },
  });
});
