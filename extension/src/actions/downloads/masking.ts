import { echoesIn } from '../../secrets/echoes';
import { maskEchoes } from '../../secrets/mask';
import { merged } from '../../secrets/spans';

type Bytes = Uint8Array<ArrayBuffer>;

/** An encoding in which each unit of the decoded text has the same number of bytes, and a star in it. */
interface Encoding {
  readonly label: string;
  readonly star: readonly number[];
}

const UTF_16LE: Encoding = { label: 'utf-16le', star: [42, 0] };
const UTF_16BE: Encoding = { label: 'utf-16be', star: [0, 42] };
const SINGLE_BYTES: Encoding = { label: 'windows-1252', star: [42] };

/** A text file with its echoes masked and every other byte as it was. Nothing if it has none, or is no text. */
export function maskFile(bytes: Bytes, secrets: readonly string[]): Blob | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return maskUnits(bytes, UTF_16LE, secrets);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return maskUnits(bytes, UTF_16BE, secrets);
  const text = decode(bytes, 'utf-8');
  if (text.includes('\0') || text.startsWith('%PDF')) return undefined;
  if (text.includes('\ufffd')) {
    // The encoding is unknown, and parts of the file may be UTF-8 all the same.
    const inUtf8 = secrets.map((secret) => decode(new TextEncoder().encode(secret), SINGLE_BYTES.label));
    return maskUnits(bytes, SINGLE_BYTES, [...secrets, ...inUtf8]);
  }
  const masked = maskEchoes(text, secrets);
  return masked === text ? undefined : new Blob([masked]);
}

function maskUnits(bytes: Bytes, { label, star }: Encoding, secrets: readonly string[]): Blob | undefined {
  const spans = merged(echoesIn(decode(bytes, label), secrets));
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

const decode = (bytes: Uint8Array, label: string) => new TextDecoder(label, { ignoreBOM: true }).decode(bytes);
