import { echoesIn } from '../../../common/secrets/echoes';
import { bytesAsText } from '../../../common/secrets/encodings';
import { maskSpans } from '../../../common/secrets/mask';
import { mergeSpans, type Span } from '../../../common/secrets/spans';

type Bytes = Uint8Array<ArrayBuffer>;

const INPUT_TAG = /<input\s(?:[^<>"']|"[^"]{0,2000}"|'[^']{0,2000}'){1,2000}>/gi;
const DECLARES_SECRET = /\s(?:type\s*=\s*["']?password|autocomplete\s*=[^=]*(?:one-time-code|cc-number|cc-csc))/i;
const VALUE = /\svalue\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))/di;

/** Masks secrets in a text file and keeps all other bytes. Undefined if the file has no secrets or is not text. */
export function maskFile(bytes: Bytes, secrets: readonly string[]): Blob | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return maskUnits(bytes, decode(bytes, 'utf-16le'), [42, 0], secrets);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return maskUnits(bytes, decode(bytes, 'utf-16be'), [0, 42], secrets);
  if (bytes.includes(0)) return undefined;
  const text = decode(bytes, 'utf-8');
  if (text.startsWith('%PDF')) return undefined;
  if (text.includes('\ufffd')) return maskUnits(bytes, bytesAsText(bytes), [42], secrets);
  const spans = spansIn(text, secrets);
  return spans.length === 0 ? undefined : new Blob([maskSpans(text, spans)]);
}

/** Masks a fixed-width encoding. `star` holds the bytes of `*`, and so gives the width of a code unit. */
function maskUnits(bytes: Bytes, text: string, star: number[], secrets: readonly string[]): Blob | undefined {
  const spans = mergeSpans(spansIn(text, secrets));
  if (spans.length === 0) return undefined;
  const stars = Uint8Array.from([star, star, star, star].flat());
  const parts: Bytes[] = [];
  let done = 0;
  for (const { start, end } of spans) {
    parts.push(bytes.subarray(done * star.length, start * star.length), stars);
    done = end;
  }
  return new Blob([...parts, bytes.subarray(done * star.length)]);
}

/** Finds echoes and, because the file may be a page's HTML, the `value` attributes of secret fields. */
function spansIn(text: string, secrets: readonly string[]): Span[] {
  const inFields = [...text.matchAll(INPUT_TAG)].flatMap(({ 0: tag, index }) => {
    const value = DECLARES_SECRET.test(tag) ? VALUE.exec(tag)?.indices?.slice(1).find(Boolean) : undefined;
    return value ? [{ start: index + value[0], end: index + value[1] }] : [];
  });
  return [...echoesIn(text, secrets), ...inFields];
}

const decode = (bytes: Uint8Array, label: string) => new TextDecoder(label, { ignoreBOM: true }).decode(bytes);
