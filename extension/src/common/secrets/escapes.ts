import { decodeHTMLStrict } from 'entities/decode';
import { byteAsCharacter } from './encodings';
import type { Rewrite, RewrittenText } from './rewritten';

// Undoes nested escapes, so that an escaped secret can be found.

/** Enough for a URL in a query, in JSON, in an attribute. */
const MAX_NESTING = 4;

const ESCAPE = new RegExp(
  [
    /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/,
    /%[\da-f]{2}|[%\\]u[\da-f]{4}|\\x[\da-f]{2}|\\[!-/:-@[-`{-~nrt]/,
    /&(?:#\d{1,8}|#x[\da-f]{1,8}|[a-z][a-z\d]{1,31});/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gi',
);

const UNESCAPE: Rewrite = [ESCAPE, decodeEscape];

/** The text, and then the text with one more layer of URL, HTML, JSON and Markdown escapes undone each time. */
export function unescapedLayers(first: RewrittenText): RewrittenText[] {
  const layers = [first];
  for (let layer = first; layers.length <= MAX_NESTING && /[%\\&]/.test(layer.text); ) {
    const next = layer.with(UNESCAPE);
    if (next === layer) break;
    layers.push(next);
    layer = next;
  }
  return layers;
}

function decodeEscape(written: string): string {
  if (written[0] === '&') return decodeHTMLStrict(written);
  if (/^.[ux]../i.test(written)) return String.fromCharCode(Number.parseInt(written.slice(2), 16));
  if (written[0] === '\\') return written.slice(1).replace(/[nrt]/, ' ');
  const decoded = written.length > 3 ? decodePercents(written) : written;
  if (decoded !== written) return decoded;
  return written.replace(/%../g, (byte) => byteAsCharacter(Number.parseInt(byte.slice(1), 16)));
}

/** Decodes percent escapes, or returns the text as it is if they are malformed. */
export function decodePercents(written: string): string {
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}
