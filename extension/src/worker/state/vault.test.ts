import { beforeEach, expect, it, vi } from 'vitest';
import { MASK, maskEchoes } from '../../common/secrets/mask';
import type { Entry, ValueClass } from '../../common/secrets/values';

let listener: (message: unknown, sender: object) => void;

/** A new worker: fresh modules over the same session storage. No other storage exists here. */
async function startWorker() {
  vi.resetModules();
  listener = (await import('../secrets/reports')).onWatcherMessage;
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
  vi.stubGlobal('chrome', { storage: { session }, runtime: { id: 'baton' } });
});

const BANK = 'https://bank.example.com';
const entry = (valueClass: ValueClass, id: string, ...values: string[]): Entry => ({ id, class: valueClass, values });

it('survives a worker restart, including values that were added concurrently', async () => {
  const vault = await startWorker();
  await Promise.all([
    vault.addToVault(['first secret', 'short']),
    vault.addToVault(['second secret']),
    vault.addEntriesToVault([entry('secret', 'a', 'third secret')], 1, BANK),
  ]);

  const known = await (await startWorker()).hiddenAt();

  expect(known.sort()).toEqual(['first secret', 'second secret', 'third secret']);
});

it('replaces an entry by its later form', async () => {
  const vault = await startWorker();
  await vault.addEntriesToVault([entry('secret', 'a', 'hunter')], 1, BANK);
  await vault.addEntriesToVault([entry('secret', 'a', 'hunter22')], 1, BANK);

  expect(await vault.hiddenAt()).toEqual(['hunter22']);
});

it('masks a secret everywhere, a private value on the sites of its hold, and an ordinary one nowhere', async () => {
  const vault = await startWorker();
  await vault.addTabToHold('bank', 1, [BANK]);
  const entries = [
    entry('secret', 'a', 'hunter2', '4821'),
    entry('private', 'b', 'Rex'),
    entry('ordinary', 'c', 'London'),
  ];
  await vault.addEntriesToVault(entries, 1, 'https://pay.example.net');
  await vault.endHoldsExcept([]);
  await vault.addTabToHold('bank', 1, ['https://later.example.com']);

  for (const url of [`${BANK}/a`, 'https://www.bank.example.com', 'https://pay.example.net']) {
    expect(await vault.hiddenAt(url)).toEqual(['hunter2', '4821', 'Rex']);
  }
  expect(maskEchoes('hunter2, Rex, 4821, London', await vault.hiddenAt('https://later.example.com'))).toBe(
    `${MASK}, Rex, ${MASK}, London`,
  );
});

it('is bounded, and no flood of other values evicts a secret that the person entered', async () => {
  const vault = await startWorker();
  const flood = Array.from({ length: 3 * vault.MAX_VALUES }, (_, i) => `flood-${i}`);
  await vault.addEntriesToVault([entry('secret', 'a', 'the real one')], 1, BANK);
  for (const lesser of ['private', 'ordinary'] as const) {
    await vault.addEntriesToVault(
      flood.map((id) => entry(lesser, lesser + id, `${lesser} ${id}`)),
      1,
      BANK,
    );
  }
  await vault.addToVault(flood);

  expect(await vault.hiddenAt(BANK)).toHaveLength(2 * vault.MAX_VALUES + 1);
  expect(await vault.ordinaryValues()).toHaveLength(vault.MAX_VALUES);
  expect(await vault.hiddenAt()).toContain('the real one');
});

it('covers a long text whole, and each of its lines alone', async () => {
  const vault = await startWorker();
  const line = Array.from({ length: 700 }, (_, i) => i).join(', ');
  await vault.addToVault([`${line}\nsecond line`]);

  const masked = maskEchoes(`<${line}> <second line>`, await vault.hiddenAt());

  expect(masked.replace(/(•+ )+•/, '•')).toBe(`<${MASK}> <${MASK}>`);
});

it("takes well-formed reports from its own content script only, without an agent's answers to prompts", async () => {
  const vault = await startWorker();
  await vault.addTabToHold('bank', 1, [BANK]);
  const report = (value: unknown, answeredAt?: number) => ({
    type: 'entered',
    entries: [{ id: `${value}`, class: 'secret', values: [value], answeredAt }],
  });
  const contentScript = { id: 'baton', tab: { id: 1 }, url: 'https://example.com/' };

  listener(report('from another extension'), { ...contentScript, id: 'other' });
  listener(report('from outside a tab'), { id: 'baton' });
  listener(report('from the banner'), { ...contentScript, url: 'chrome-extension://baton/banner.html' });
  listener(report(12345678), contentScript);
  listener(report('from before the hold', 1), contentScript);
  listener(report('from the watcher'), contentScript);

  await expect.poll(vault.hiddenAt).toEqual(['from the watcher']);
});
