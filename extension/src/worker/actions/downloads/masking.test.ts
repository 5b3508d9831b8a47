import { expect, it } from 'vitest';
import { maskFile } from './masking';

const SECRET = 'hünter2-hunter2';

const utf8 = (text: string) => [...new TextEncoder().encode(text)];
const latin1 = (text: string) => [...text].map((each) => each.charCodeAt(0));
const utf16le = (text: string) => [0xff, 0xfe, ...latin1(text).flatMap((unit) => [unit, 0])];
const utf16be = (text: string) => [0xfe, 0xff, ...latin1(text).flatMap((unit) => [0, unit])];

async function masked(bytes: number[]): Promise<number[] | undefined> {
  const file = maskFile(Uint8Array.from(bytes), [SECRET]);
  return file && [...new Uint8Array(await file.arrayBuffer())];
}

it.each([
  ['UTF-8', utf8, '••••'],
  ['Latin-1', latin1, '****'],
  ['UTF-16LE', utf16le, '****'],
  ['UTF-16BE', utf16be, '****'],
])('in %s only the bytes of an echo change', async (_, encode, mask) => {
  expect(await masked(encode(`Zoë;${SECRET};café;${SECRET}`))).toEqual(encode(`Zoë;${mask};café;${mask}`));
  expect(await masked(encode('Zoë;café'))).toBeUndefined();
});

it('a stray byte in UTF-8 neither hides an echo nor is lost', async () => {
  expect(await masked([0x81, ...utf8(`é ${SECRET}`), 0xff])).toEqual([0x81, ...utf8('é ****'), 0xff]);
});

it('a binary file is not changed', async () => {
  expect(await masked([0, ...utf8(SECRET)])).toBeUndefined();
});

it('an echo is found in an older encoding with escapes among its bytes', async () => {
  const file = maskFile(Uint8Array.from([0xef, 0xe0, ...latin1('&amp;7;x')]), ['па&7']);

  expect(await file?.text()).toBe('****;x');
});

it("a value in a page's markup is masked in its secret field only", async () => {
  const markup = (value: string) => `<input value="${value}" type=password><input value=password> password`;

  expect(await masked(utf8(markup('password')))).toEqual(utf8(markup('••••')));
});
