import { expect, test } from 'vitest';
import { CDP } from './cdp';
import { captureSharp, fitTo, startScreencast } from './screencast';

const SIZE = { width: 390, height: 460, density: 2 };
const QUALITY = { jpegQuality: 50, scale: 1 };

test('a screencast stops only after the sharp picture that needs it, and before the next one starts', async () => {
  const sent = [];
  let finishScreenshot = (_result) => {};
  const screenshot = new Promise((resolve) => {
    finishScreenshot = resolve;
  });
  const send = async (method) => {
    if (method.startsWith('Page.')) sent.push(method);
    return method === 'Page.captureScreenshot' ? screenshot : {};
  };
  const tab = { [CDP]: { send, events: { listen() {} } } };
  const start = (signal) => fitTo(tab, SIZE).then(() => startScreencast(tab, SIZE, QUALITY, signal, () => {}));
  const first = new AbortController();
  await start(first.signal);
  sent.length = 0;

  const sharp = captureSharp(tab);
  first.abort();
  const second = start(new AbortController().signal);
  await new Promise((resolve) => setTimeout(resolve));
  expect(sent).toEqual(['Page.captureScreenshot']);

  finishScreenshot({ data: 'picture' });
  await second;
  expect(await sharp).toBe('picture');
  expect(sent).toContain('Page.stopScreencast');
  expect(sent.at(-1)).toBe('Page.startScreencast');
});
