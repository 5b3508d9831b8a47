import { beforeEach, expect, it, vi } from 'vitest';
import { detach, tabOf } from './debugger';
import { insertText, sendInput } from './input';

// What a real browser cannot be brought to do on cue: obey a policy, or be slow to attach.
const chrome = {
  debugger: { attach: vi.fn(), detach: vi.fn(), sendCommand: vi.fn() },
  scripting: { executeScript: vi.fn(async () => []) },
  storage: { session: { remove: vi.fn(), set: vi.fn() } },
};
vi.stubGlobal('chrome', chrome);

beforeEach(() => {
  chrome.debugger.attach.mockReset();
  chrome.debugger.detach.mockReset();
  chrome.debugger.sendCommand.mockReset().mockResolvedValue({});
});

it.each(['Host access is restricted by policy.', 'Cannot attach to this target.'])(
  '%j is blocked_by_policy, with no way round through scripts',
  async (message) => {
    chrome.debugger.attach.mockRejectedValue(new Error(message));

    await expect(tabOf(1).attach()).rejects.toMatchObject({ code: 'blocked_by_policy' });
    expect(chrome.scripting.executeScript).not.toHaveBeenCalled();
  },
);

it('detaching waits for an attach in progress, and nothing is sent over it', async () => {
  let finishAttaching = () => {};
  chrome.debugger.attach.mockReturnValue(
    new Promise<void>((resolve) => {
      finishAttaching = resolve;
    }),
  );
  const attaching = tabOf(2).attach();
  await vi.waitFor(() => expect(chrome.debugger.attach).toHaveBeenCalled());

  const detached = detach(2);
  expect(chrome.debugger.detach).not.toHaveBeenCalled();
  finishAttaching();
  await Promise.all([attaching, detached]);

  expect(chrome.debugger.detach).toHaveBeenCalledOnce();
  expect(chrome.debugger.sendCommand).not.toHaveBeenCalled();
});

it('a Tab from before a detach cannot attach or send again, while a later call can', async () => {
  const held = tabOf(3);
  await held.attach();
  await detach(3);
  held.handleDetach();

  await expect(held.attach()).rejects.toMatchObject({ code: 'person_has_page' });
  await expect(sendInput(held, insertText('late'))).rejects.toMatchObject({ code: 'person_has_page' });
  expect(chrome.debugger.attach).toHaveBeenCalledOnce();
  await tabOf(3).attach();
  expect(chrome.debugger.attach).toHaveBeenCalledTimes(2);
});
