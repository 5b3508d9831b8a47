import { expect, test } from 'vitest';
import { MASK } from '../../common/secrets/mask';
import { act, control, eventsOf, inTab, load, open, SITE, shown, state, urlOf } from './events.fixture';
import { reviewStepsOf } from './review';
import { type Demonstration, demonstrationOf } from './steps';

const wordsOf = ({ steps }: Demonstration) => reviewStepsOf(steps.slice(1)).map(({ text }) => text);
const signIn = act('fill', '', { control: undefined, note: 'sign_in' });
const PROVIDER = 'https://id.example.org/login?state=1';

test('a corrected field is one fill with its last value, and clicks into fields are no steps', () => {
  const { steps } = shown(
    open('/'),
    act('click', 'Name', { note: 'focus' }),
    act('fill', 'Name', { value: 'Adda' }),
    act('fill', 'City', { value: 'Oslo' }),
    act('click', 'Name', { note: 'focus' }),
    act('fill', 'Name', { value: 'Ada' }),
  );
  expect(steps.map(({ entry }) => entry.value)).toEqual(['', 'Oslo', 'Ada']);
});

test('a click into a field is a step if an option is chosen next', () => {
  const option = act('click', '', { control: control('Oslo', 'option') });
  expect(wordsOf(shown(open('/'), act('click', 'City', { note: 'focus' }), option))).toEqual([
    'Click “City”',
    'Click “Oslo”',
  ]);
});

test('a click on plain content is a step only if the page changed', () => {
  const plain = (name: string) => act('click', name, { note: 'plain' });
  expect(wordsOf(shown(open('/'), plain('Text'), plain('Row'), state('/', { changed: true })))).toEqual([
    'Click “Row”',
  ]);
});

test('a write belongs to the action before it, in whatever order they arrive', () => {
  const events = eventsOf(open('/'), act('click', 'Next'), act('click', 'Save'), { kind: 'wrote', path: 1 });
  const { steps } = demonstrationOf(SITE, events.toReversed());
  expect(steps.map(({ entry }) => entry.mutated)).toEqual([false, false, true]);
});

test('a write after a confirmation counts, but not a poll or a new page’s own request', () => {
  const late = (path: number) => ({ kind: 'wrote', path, afterMs: 5000 }) as const;
  const { steps } = shown(
    open('/'),
    [act('click', 'Delete'), late(1)],
    [act('click', 'Show'), late(2), late(2)],
    [act('click', 'Next'), ...load('/2'), { kind: 'wrote', path: 3 }],
  );
  expect(steps.map(({ entry }) => entry.mutated)).toEqual([false, true, false, false]);
});

test('a field that saves when it is left has written', () => {
  const { steps } = shown(open('/'), act('fill', 'Name'), act('click', 'City', { note: 'focus' }), {
    kind: 'wrote',
    path: 1,
  });
  expect(steps.at(-1)?.entry).toMatchObject({ type: 'fill', mutated: true });
});

test('only a message that appears is an effect', () => {
  const old = { id: 'a:1', tone: 'status', text: 'Draft' } as const;
  const fresh = { id: 'a:2', tone: 'success', text: 'Saved' } as const;
  const { steps } = shown(
    open('/'),
    state('/', { messages: [old] }),
    act('click', 'Save'),
    state('/', { messages: [old, fresh] }),
  );
  expect(steps[1]?.entry.effects.messages).toEqual([{ tone: 'success', text: 'Saved' }]);
});

test('a sign-in at a provider is one step that ends on the site', () => {
  const all = shown(open('/'), act('click', 'Sign in'), load(PROVIDER), act('click', 'Allow'), signIn, load('/home'));
  expect(wordsOf(all)).toEqual(['Click “Sign in”', 'Sign in']);
  expect(all.steps[2]).toMatchObject({ elsewhere: undefined, entry: { landing: { url: urlOf('/home') } } });
  expect(JSON.stringify(all)).not.toContain('state=1');
});

test('a recording that began at the provider belongs to the site that the sign-in led to', () => {
  const events = eventsOf(open(PROVIDER, 'login'), signIn, load('/home'), act('click', 'Orders'));
  const { site, steps } = demonstrationOf('id.example.org', events);
  expect([site, ...steps.map(({ entry }) => entry.url)]).toEqual([SITE, urlOf('/home'), '']);
});

test('a task that began on a sign-in page begins where the sign-in ended', () => {
  expect(shown(open('/login', 'login'), signIn, load('/home')).steps[0]?.entry.url).toBe(urlOf('/home'));
});

test('a sign-in that ends at an address with the user name ends on the home page', () => {
  const { steps } = shown(open('/login', 'login'), signIn, load(`/users/${MASK}`));
  expect(steps[1]?.entry.landing.url).toBe(urlOf('/'));
});

test('work on another site is one step without its values', () => {
  const all = shown(open('/'), open('https://example.org/'), act('fill', 'Diary', { value: 'Private' }));
  expect(wordsOf(all)).toEqual(['Work on example.org']);
  expect(JSON.stringify(all)).not.toContain('Private');
});

test('secret fields in a row are one step for the person', () => {
  const secret = (name: string) => act('fill', name, { note: 'secret' });
  expect(wordsOf(shown(open('/'), secret('Card'), secret('CVC')))).toEqual(['Fill in “Card”, “CVC”']);
});

test('a pop-up that closes itself ends on its opener’s page', () => {
  const { steps } = shown(
    open('/'),
    act('click', 'Pick'),
    inTab(2, { kind: 'opened', openerId: 1 }, ...load('/picker'), act('click', 'Red'), { kind: 'closed' }),
  );
  expect(steps[1]?.entry.effects.opened).toMatchObject([{ pageId: 'tab-2' }]);
  expect(steps[2]?.entry).toMatchObject({ pageId: 'tab-2', effects: { closed: true }, landing: { url: urlOf('/') } });
});

test('a tab that opened only for a download is the click’s download', () => {
  const tab = inTab(2, { kind: 'opened', openerId: 1 }, { kind: 'download' }, { kind: 'closed' });
  expect(shown(open('/'), act('click', 'Export'), tab).steps[1]?.entry.effects).toMatchObject({
    opened: [],
    downloads: [{}],
  });
});
