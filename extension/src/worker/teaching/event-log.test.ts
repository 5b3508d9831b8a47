import { expect, test } from 'vitest';
import { digestOf } from '../../common/teaching/digests';
import type { Recording } from '../../protocol/teaching';
import { addEvents } from './event-log';
import { act, control, eventsOf, open, SITE, state } from './events.fixture';

const empty = (): Recording => ({
  id: '',
  tabIds: [1],
  site: SITE,
  events: [],
  digests: [],
  isFull: false,
  mayHaveGap: false,
});

test('a user name is masked in earlier and later events, however the site spells it', () => {
  const recording = empty();
  addEvents(recording, eventsOf(open('/login?hint=zo%C3%AB.marsh%40example.org')));
  addEvents(
    recording,
    [],
    ['Zoë.Marsh@example.org', 'Zoë.Marsh'].flatMap((name) => digestOf(name) ?? []),
  );
  const link = control('Profile of ZOE MARSH');
  link.traits.neighbours = ['Hello, Zoë Marsh', 'Orders'];
  addEvents(recording, eventsOf(state('/users/zoe-marsh'), act('click', '', { control: link })));
  expect(JSON.stringify(recording)).not.toMatch(/marsh/i);
  expect(JSON.stringify(recording)).toContain('Orders');
});

test('only the last keystroke of an edit is kept', () => {
  const recording = empty();
  for (const value of ['A', 'Ad', 'Ada']) addEvents(recording, eventsOf(act('fill', 'Name', { value })));
  expect(recording.events).toMatchObject([{ value: 'Ada' }]);
});

test('a page that changes by itself does not fill the recording, and a long task does', () => {
  const recording = empty();
  addEvents(
    recording,
    eventsOf(
      open('/'),
      Array.from({ length: 100 }, () => state('/')),
    ),
  );
  expect(recording.events).toHaveLength(3);
  addEvents(recording, eventsOf(Array.from({ length: 500 }, () => act('fill', 'Note', { value: 'x'.repeat(2000) }))));
  expect(recording.isFull).toBe(true);
});
