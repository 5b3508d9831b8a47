import { expect, it } from 'vitest';
import type { TabEvent } from './cdp';
import { Loads } from './loads';

const event = (method: string, params: object = {}) => ({ method, params }) as TabEvent;
const commit = (type = 'Navigation') => event('Page.frameNavigated', { type, frame: { id: 'top', url: 'http://a/' } });

function after(...events: TabEvent[]): Loads {
  const loads = new Loads();
  for (const each of events) loads.receive(each);
  return loads;
}

it('knows a tab to have one document once that has committed', () => {
  expect(after(commit()).hasOneDocument).toBe(true);
  expect(after(commit(), event('Page.frameAttached'), commit()).hasOneDocument).toBe(true);
});

it.each([
  ['it saw no commit', []],
  ['the document came back from the cache with whatever frames it had', [commit('BackForwardCacheRestore')]],
  ['a frame was added', [commit(), event('Page.frameAttached')]],
  ['a frame of another process was announced', [commit(), event('Target.attachedToTarget')]],
  [
    'the document asked to leave',
    [commit(), event('Page.frameRequestedNavigation', { frameId: 'top', disposition: 'currentTab' })],
  ],
])('does not vouch for one document if %s', (_, events) => {
  expect(after(...events).hasOneDocument).toBe(false);
});

it('does not report a single document after the debugger is detached', () => {
  const loads = after(commit());
  loads.forget();
  expect(loads.hasOneDocument).toBe(false);
});
