import { beforeEach, expect, it, vi } from 'vitest';
import { MASK, maskEchoes } from './mask';

type Listener = (message: unknown, sender: object) => void;
let listener: Listener;

/** A new worker: fresh modules over the same session storage. No other storage exists here. */
async function startWorker() {
  vi.resetModules();
  await import('./watch');
  return import('./vault');
}

beforeEach(() => {
  let stored = {};
  const session = {
    get: async () => structuredClone(stored),
    set: async (items: object) => {
      stored = structuredClone(items);
    },
  };
  const onMessage = { addListener: (added: Listener) => (listener = added) };
  vi.stubGlobal('chrome', { storage: { session }, runtime: { id: 'baton', onMessage } });
});

it('outlives the worker, with all that was handed in at once', async () => {
  const vault = await startWorker();
  await Promise.all([
    vault.remember(['first secret', 'short']),
    vault.remember(['second secret']),
    vault.rememberEntries([{ id: 'a', values: ['third secret'] }]),
  ]);

  const known = await (await startWorker()).knownSecrets();

  expect(known.sort()).toEqual(['first secret', 'second secret', 'third secret']);
});

it('replaces an entry by its later form', async () => {
  const vault = await startWorker();
  await vault.rememberEntries([{ id: 'a', values: ['hunter'] }]);
  await vault.rememberEntries([{ id: 'a', values: ['hunter22'] }]);

  expect(await vault.knownSecrets()).toEqual(['hunter22']);
});

it('is bounded, and a flood of seen values cannot push out what the person entered', async () => {
  const vault = await startWorker();
  const flood = Array.from({ length: 3 * vault.SHELF_SIZE }, (_, i) => `flood-${i}`);
  await vault.rememberEntries(flood.map((id) => ({ id, values: [`old ${id}`] })));
  await vault.rememberEntries([{ id: 'a', values: ['the real one'] }]);
  await vault.remember(flood);

  expect(await vault.knownSecrets()).toHaveLength(2 * vault.SHELF_SIZE);
  expect(await vault.knownSecrets()).toContain('the real one');
});

it('covers a long text whole, and each of its lines alone', async () => {
  const vault = await startWorker();
  const line = Array.from({ length: 700 }, (_, i) => i).join(',');
  await vault.remember([`${line}\nsecond line`]);

  expect(maskEchoes(`<${line}> <second line>`, await vault.knownSecrets())).toBe(`<${MASK}> <${MASK}>`);
});

it('takes well-formed reports from its own content script and from nobody else', async () => {
  const vault = await startWorker();
  const report = (value: unknown) => ({ type: 'entered', entries: [{ id: `${value}`, values: [value] }] });
  const contentScript = { id: 'baton', tab: { id: 1 }, url: 'https://example.com/' };

  listener(report('from another extension'), { ...contentScript, id: 'other' });
  listener(report('from outside a tab'), { id: 'baton' });
  listener(report('from the banner'), { ...contentScript, url: 'chrome-extension://baton/banner.html' });
  listener(report(12345678), contentScript);
  listener(report('from the watcher'), contentScript);

  expect(await vault.knownSecrets()).toEqual(['from the watcher']);
});
