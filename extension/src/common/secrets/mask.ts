import { CONSOLE_SESSION_PREFIX, MASK } from '../../protocol/rules';
import { echoesIn, tracesIn } from './echoes';
import { mergeSpans, type Span } from './spans';
import { tokensIn } from './url-tokens';

// Replaces secrets in texts and URLs with a fixed mask.

export { MASK };
/** Added to the reply when a search finds nothing on a page that has masked text, whatever that text is. */
export const MASKED_NOT_SEARCHED = `Masked text (${MASK}) was not searched.`;

/** An absolute URL, a Markdown link's target, or a URL without a scheme, as in Chrome's title for an untitled page. */
const URL_IN_TEXT =
  /(?:\b(?:https?|wss?|ftp|otpauth):\/\/|(?<=\]\()[?#]|(?<=^|[\s"(=])(?:[\w.-]+(?::\d+)?)?\/)(?:[^\s"<>`\]]|\](?!\())+/gi;
/**
 * The console's session cookie. Cookies are shared across ports, so a local site that echoes requests would show it.
 */
const CONSOLE_SESSION = new RegExp(`${CONSOLE_SESSION_PREFIX}[a-z2-7]{32}`, 'g');
const ORIGIN = /^https?:\/\/[^/?#]*/i;
const PUNCTUATION_AFTER_URL = /[.,;:!?')\]\\]{1,8}$/;

/** Masks every echo of the secrets, as `echoesIn` finds them. */
export function maskEchoes(text: string, secrets: readonly string[]): string {
  return maskSpans(text, echoesIn(text, secrets));
}

/** Masks the codes, tokens and echoes in an absolute or relative URL, and leaves the rest as it was written. */
export function maskUrl(url: string, secrets: readonly string[]): string {
  return maskSpans(url, [...tokensIn(url), ...spansAfterOrigin(url, echoesIn(url, secrets))]);
}

/** Masks the values in any letter case, as `tracesIn` finds them. */
export function maskTraces(text: string, values: readonly string[]): string {
  return maskSpans(text, tracesIn(text, values));
}

export function maskTracesInUrl(url: string, values: readonly string[]): string {
  return maskSpans(url, spansAfterOrigin(url, tracesIn(url, values)));
}

/** Drops the spans inside the URL's origin. The agent knows its sites, and a masked host makes their URLs useless. */
function spansAfterOrigin(url: string, spans: Span[]): Span[] {
  const length = spans.length > 0 ? (ORIGIN.exec(url)?.[0].length ?? 0) : 0;
  return spans.filter(({ end }) => end > length);
}

/** Masks the echoes in a text, and the codes and tokens of the URLs that it quotes. */
export function maskText(text: string, secrets: readonly string[]): string {
  // Fast path: a snapshot masks thousands of texts, and few can contain a URL or a session cookie.
  if (!/[/\]_]/.test(text)) return maskEchoes(text, secrets);
  const spans = echoesIn(text, secrets);
  for (const { 0: session, index } of text.matchAll(CONSOLE_SESSION))
    spans.push({ start: index, end: index + session.length });
  for (const { 0: url, index } of text.matchAll(URL_IN_TEXT)) {
    for (const { start, end } of tokensIn(url.replace(PUNCTUATION_AFTER_URL, ''))) {
      spans.push({ start: index + start, end: index + end });
    }
  }
  return maskSpans(text, spans);
}

export function maskSpans(text: string, spans: Span[]): string {
  let masked = '';
  let copiedUpTo = 0;
  for (const { start, end } of mergeSpans(spans)) {
    masked += text.slice(copiedUpTo, start) + MASK;
    copiedUpTo = end;
  }
  return masked + text.slice(copiedUpTo);
}
