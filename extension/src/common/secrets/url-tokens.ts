import { decodePercents } from './escapes';
import type { Span } from './spans';
import { anyOf, wordsOf } from './words';

// Finds credentials, codes and tokens in URLs, by their shape and by the names around them.

const USERINFO = /^[a-z][a-z\d+.-]*:\/\/([^/?#\\]+)@/di;
const AUTHORITY = /^(?:[a-z][a-z\d+.-]*:)?\/\/[^/?#]*/i;
const PARAMETER = /(?<=[?&#;])([^?&#;=]*)=([^&#]+)/dg;
/** A path segment, also of a route in the fragment. */
const SEGMENT = /(?<=^|[/#])[^/?#;]+/g;
const WORDS_AND_VERSION = /^(?=.*[g-z])(?:[A-Z]{0,2}[a-z]{3,12})\d{0,4}(?:[A-Z][a-z]{2,12}\d{0,4})*$/;
const MAX_NAME_LENGTH = 100;
const MAX_NESTING = 3;

/** Parameters that are secret whatever their value. */
const SECRET_NAME = anyOf(
  /(token|secret|password|passwd|passcode|signature|assertion|credential|verifier|hmac|jwt)( hash| \d+)?$/,
  /\b(pwd?|pass|[th]?otp|pin|cvv|cvc|csrf|xsrf|sig|bearer|authorization|saml ?(response|art)|card ?number)$/,
  /(api|access|private|secret|auth|session|login|reset|activation|confirmation|license) ?key$/,
  /(auth\w*|verif\w*|confirm\w*|reset|activation|access|login|device|user|oob|invit\w*|recovery) ?code$/,
  /\b(security|sms|email|otp|mfa|2 fa|magic|session|backup) ?code$/,
  /sess(ion)? ?id$/,
);
/** Parameters that are secret unless the value is a plain word, as in `state=open` or `key=name`. */
const POSSIBLY_SECRET_NAME = /^(key|state|t|k)$|\b(auth|session|sid|ticket|nonce|magic|invite|reset|verify|confirm)$/;
/** Parameters that are not secret: search terms, ids and pagination. */
const ORDINARY_NAME = anyOf(
  /^(q|query|search|s|v|list|text|title|name|file|path|after|before|from|to|since|until|ref|rev|sha|commit)$/,
  /\b(id|ids|uuid|guid|cursor|(page|next|continuation|pagination|skip) ?token)$/,
);

/** Segments after which a path carries a token, as in `/password/reset/…`. */
const BEFORE_TOKEN = anyOf(
  /\b(reset|recover\w*|verif\w+|confirm\w*|activat\w+|validate|invit\w+|unsubscribe|unlock|magic\w*|claim)\b/,
  /\b(tokens?|otp|code|password|secret|login|sign ?in|auth|sso|callback|session|(web)?hooks?)\b/,
);
/** A segment of only digits is an id, unless it follows one of these words. */
const BEFORE_CODE = /\b(reset|verify|verification|activate|otp|code|token|magic\w*)\b/;
const BEFORE_ID = /^(commits?|blob|tree|raw|src|compare|archive|issues|pulls?|wiki|orders?|users?)$/;

/** JSON web tokens, and the keys whose issuers give them a prefix so that they can be spotted. */
const KNOWN_TOKEN =
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w.-]*|\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k_(?:live|test)_)[\w-]{16,}/g;

/** Finds possible credentials: userinfo, and codes and tokens in the path, the query and the fragment. */
export function tokensIn(url: string, depth = 0): Span[] {
  const spans = [...url.matchAll(KNOWN_TOKEN)].map((match) => spanOf(match.index, match[0]));
  const userinfo = USERINFO.exec(url)?.indices?.[1];
  if (userinfo) spans.push({ start: userinfo[0], end: userinfo[1] });
  for (const match of url.matchAll(PARAMETER)) {
    const [, name = '', value = ''] = match;
    const start = match.index + name.length + 1;
    if (isSecretParameter(wordsOf(decodePercents(name).slice(-MAX_NAME_LENGTH)), decodePercents(value)))
      spans.push(spanOf(start, value));
    else if (depth < MAX_NESTING) spans.push(...tokensInNested(value, start, depth + 1));
  }
  return [...spans, ...tokensInPath(url)];
}

function isSecretParameter(name: string, value: string): boolean {
  if (ORDINARY_NAME.test(name) && !/sess/.test(name)) return false;
  if (SECRET_NAME.test(name)) return true;
  if (name === 'code') return value.length >= 4;
  return POSSIBLY_SECRET_NAME.test(name) ? isOpaque(value) : value.length >= 32 && isRandom(value);
}

/** A value may be a URL itself, such as the place to return to after signing in. */
function tokensInNested(value: string, start: number, depth: number): Span[] {
  const decoded = decodePercents(value);
  if (!/[/?;]|%2f|%3f/i.test(decoded)) return [];
  if (decoded === value) {
    return tokensIn(value, depth).map((span) => ({ start: start + span.start, end: start + span.end }));
  }
  return tokensIn(decodePercents(decoded), depth).length + tokensIn(decoded, depth).length > 0
    ? [spanOf(start, value)]
    : [];
}

function tokensInPath(url: string): Span[] {
  const blank = (part: string) => '/'.repeat(part.length);
  const path = url.replace(AUTHORITY, blank).replace(/\?[^#]*|(?<=#)[^/?=#]*=.*/g, blank);
  const spans: Span[] = [];
  let before: string[] = [];
  for (const { 0: segment, index } of path.matchAll(SEGMENT)) {
    const value = decodePercents(segment);
    const words = wordsOf(value);
    const isToken = /^\d{6,}$/.test(value)
      ? BEFORE_CODE.test(before.at(-1) ?? '')
      : isOpaque(value) && (before.some((word) => BEFORE_TOKEN.test(word)) || isRandomFragment(url, index, value));
    if (isToken) spans.push(spanOf(index, segment));
    // Keeps two segments, since a user id often comes between the keyword and the token.
    before = BEFORE_ID.test(words) ? [] : [...before.slice(-1), words];
  }
  return spans;
}

function isRandomFragment(url: string, index: number, value: string): boolean {
  return url[index - 1] === '#' && value.length >= 20 && isRandom(value);
}

/** Whether a value looks machine-generated, as opposed to a word, a slug, a file name or a number. */
function isOpaque(value: string): boolean {
  if (value.length < 8 || /[\s/]/.test(value.replace(/\/(?=.*=$)/g, ''))) return isRandom(value) && value.length >= 20;
  const pieces = value.split(/[-_.~:]/).filter((piece) => !WORDS_AND_VERSION.test(piece));
  return pieces.some((piece) => (piece.length >= 6 && /\d/.test(piece) && /[a-z]/i.test(piece)) || isGibberish(piece));
}

/** Whether the case changes too often, or the run of characters is too long, for a word. */
function isGibberish(piece: string): boolean {
  return (
    /^[a-z]{20,}$|^[A-Z]{16,}$|^\d{16,}$/.test(piece) || (piece.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 > piece.length
  );
}

/**
 * Whether a value looks like base64 of random bytes. Hexadecimal does not count, since commit and record ids use it.
 */
function isRandom(value: string): boolean {
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g)?.length ?? 0;
  return /^[\w+/=.~-]+$/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value) && changes * 5 > value.length;
}

function spanOf(start: number, text: string): Span {
  return { start, end: start + text.length };
}
