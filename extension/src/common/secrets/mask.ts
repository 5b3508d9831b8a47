import { echoesIn, tracesIn } from './echoes';
import { merged, type Span } from './spans';
import { tokensIn } from './url-tokens';

/** Stands for a secret of any length. */
export const MASK = '••••';
/** Said of a search that found nothing on a page with masks, whatever they hide. */
export const MASKED_NOT_SEARCHED = `Masked text (${MASK}) was not searched.`;

/** An absolute URL, a Markdown link's target, or a URL without its scheme, as in the title that Chrome makes up. */
const URL_IN_TEXT =
  /(?:\b(?:https?|wss?|ftp|otpauth):\/\/|(?<=\]\()[?#]|(?<=^|[\s"(=])(?:[\w.-]+(?::\d+)?)?\/)(?:[^\s"<>`\]]|\](?!\())+/gi;
/** The console's session. Ports share cookies, so a local site that shows its request would show this too. */
const CONSOLE_SESSION = /bc_[a-z2-7]{32}/g;
const ORIGIN = /^https?:\/\/[^/?#]*/i;
const PUNCTUATION_AFTER_URL = /[.,;:!?')\]\\]{1,8}$/;

/** Masks every echo of the secrets, as `echoesIn` finds them. */
export function maskEchoes(text: string, secrets: readonly string[]): string {
  return cover(text, echoesIn(text, secrets));
}

/** Masks the codes, tokens and echoes in an absolute or relative URL, and leaves the rest as it was written. */
export function maskUrl(url: string, secrets: readonly string[]): string {
  return cover(url, [...tokensIn(url), ...pastOrigin(url, echoesIn(url, secrets))]);
}

/** Masks the values in any letter case, as `tracesIn` finds them. */
export function maskTraces(text: string, values: readonly string[]): string {
  return cover(text, tracesIn(text, values));
}

export function maskTracesInUrl(url: string, values: readonly string[]): string {
  return cover(url, pastOrigin(url, tracesIn(url, values)));
}

/** An agent knows the sites that it may use, and a masked host would make every address of one useless. */
function pastOrigin(url: string, spans: Span[]): Span[] {
  const length = spans.length > 0 ? (ORIGIN.exec(url)?.[0].length ?? 0) : 0;
  return spans.filter(({ end }) => end > length);
}

/** Masks the echoes in a text, and the codes and tokens of the URLs that it quotes. */
export function maskText(text: string, secrets: readonly string[]): string {
  // A snapshot asks about thousands of texts, and few have a sign of a URL or a session in them.
  if (!/[/\]_]/.test(text)) return maskEchoes(text, secrets);
  const spans = echoesIn(text, secrets);
  for (const { 0: session, index } of text.matchAll(CONSOLE_SESSION))
    spans.push({ start: index, end: index + session.length });
  for (const { 0: url, index } of text.matchAll(URL_IN_TEXT)) {
    for (const { start, end } of tokensIn(url.replace(PUNCTUATION_AFTER_URL, ''))) {
      spans.push({ start: index + start, end: index + end });
    }
  }
  return cover(text, spans);
}

export function cover(text: string, spans: Span[]): string {
  let covered = '';
  let done = 0;
  for (const { start, end } of merged(spans)) {
    covered += text.slice(done, start) + MASK;
    done = end;
  }
  return covered + text.slice(done);
}
