// Text in an unknown encoding is searched as bytes. A byte above 127 is represented by one private-use character.

const BYTE_BASE = 0xf700;
export const HAS_BYTES = /[\uf780-\uf7ff]/;

const SINGLE_BYTE = [
  ...[874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((page) => `windows-${page}`),
  ...[2, 5, 7, 15].map((part) => `iso-8859-${part}`),
  'koi8-r',
];
const DOUBLE_BYTE = ['shift_jis', 'euc-jp', 'gbk', 'big5', 'euc-kr'];

export function byteAsCharacter(byte: number): string {
  return String.fromCharCode(byte < 128 ? byte : BYTE_BASE + byte);
}

/** One character for each byte. */
export function bytesAsText(bytes: Uint8Array): string {
  return new TextDecoder('utf-16le').decode(Uint16Array.from(bytes, (byte) => (byte < 128 ? byte : BYTE_BASE + byte)));
}

/**
 * Encodes a text in UTF-8 and in each legacy encoding that pages still use. `write` formats each character's bytes. A
 * character that an encoding lacks is left unchanged: a form sends it as an entity, which is decoded before a search.
 */
export function inEachEncoding(text: string, write: (bytes: number[]) => string): string[] {
  if (!/\P{ASCII}/u.test(text)) return [];
  const encoders = [
    (character: string) => [...new TextEncoder().encode(character)],
    ...[...SINGLE_BYTE, ...DOUBLE_BYTE].map((label) => (character: string) => bytesOf(character, label)),
  ];
  return encoders.map((encode) => text.replace(/\P{ASCII}/gu, (character) => write(encode(character)) || character));
}

const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const tables = new Map<string, string>();
const NEWLINE = 10;
const TRAIL_BYTE_COUNT = 191;

/** Browsers encode only UTF-8, so the table of an encoding is made by decoding all of its sequences. */
function bytesOf(character: string, label: string): number[] {
  const isDouble = DOUBLE_BYTE.includes(label);
  const sequence = (index: number) =>
    isDouble ? [128 + Math.floor(index / TRAIL_BYTE_COUNT), 64 + (index % TRAIL_BYTE_COUNT)] : [128 + index];
  let table = tables.get(label);
  if (table === undefined) {
    const all = range(0, 128 * (isDouble ? TRAIL_BYTE_COUNT : 1) - 1).flatMap((index) => [...sequence(index), NEWLINE]);
    const decoded = new TextDecoder(label).decode(Uint8Array.from(all)).split('\n');
    table = decoded.map((each) => (each.length === 1 ? each : '\0')).join('');
    tables.set(label, table);
  }
  const index = table.indexOf(character);
  return index < 0 ? [] : sequence(index);
}
