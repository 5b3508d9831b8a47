import type { Clues } from './clues';
import * as words from './vocabulary';

// Classifies a field as a password, one-time code, card number or card code.

export type SecretKind = 'password' | 'one_time_code' | 'card_number' | 'card_code';

const BY_AUTOCOMPLETE: readonly (readonly [RegExp, SecretKind])[] = [
  [/one-time-code/, 'one_time_code'],
  [/cc-number/, 'card_number'],
  [/cc-csc/, 'card_code'],
];
const NEVER_SECRET_TYPES = /^(email|url|search|date|datetime-local|month|week|time)$/;
const ORDINARY_AUTOCOMPLETE = /\b(username|email|name|postal-code|address|country|bday|organization|cc-exp|cc-type)\b/;
const CARD_SHAPE = /^([\dx•●*·_#]{4}[ -]?){3}[\dx•●*·_#]{3,4}$/i;
const CODE_SHAPE = /^([\dx•●*·_#-] ?){6}$|^[\dx•●*·_#]{3}[ -][\dx•●*·_#]{3}$/i;

/** The kind of secret that a field asks for, if any. Declared attributes count most, then labels, then names. */
export function kindOf(clues: Clues): SecretKind | undefined {
  const declared = BY_AUTOCOMPLETE.find(([token]) => token.test(clues.autocomplete));
  if (declared) return declared[1];
  if (clues.isBoxInRow) return 'one_time_code';
  if (clues.isObscured) return kindNamed(clues.labels) ?? kindNamed(clues.names) ?? 'password';
  if (NEVER_SECRET_TYPES.test(clues.type)) return undefined;

  const shown = kindAskedFor(clues.labels);
  if (shown) return shown;
  if (ORDINARY_AUTOCOMPLETE.test(clues.autocomplete)) return undefined;
  if (isHarmless(clues.labels) && !kindNamed(clues.labels)) return undefined;
  const named = kindAskedFor(clues.names);
  if (named) return named;
  if (isHarmless(`${clues.labels} | ${clues.names}`)) return undefined;
  // Sites also put `new-password` on any field at all, to keep autofill away.
  if (/current-password/.test(clues.autocomplete)) return 'password';
  return kindFromSurroundings(clues);
}

function kindAskedFor(text: string): SecretKind | undefined {
  for (const part of text.split(' | ')) {
    const kind = kindNamed(part);
    if (kind && !onlyMentionsSecret(part, kind)) return kind;
  }
  return undefined;
}

function kindNamed(text: string): SecretKind | undefined {
  if (words.CARD_CODE.test(text)) return 'card_code';
  if (words.CARD_NUMBER.test(text)) return 'card_number';
  if (words.ONE_TIME_CODE.test(text)) return 'one_time_code';
  return words.PASSWORD.test(text) || words.KEY.test(text) ? 'password' : undefined;
}

/** "Password hint" and "E-mail to reset your password" ask for no secret, while "Code sent to your phone" does. */
function onlyMentionsSecret(text: string, kind: SecretKind): boolean {
  if (words.ABOUT_A_SECRET.test(text) || words.HARMLESS.test(text)) return true;
  return words.ACCOUNT.test(text) && (kind === 'password' || !words.CODE.test(text));
}

function isHarmless(text: string): boolean {
  return words.ABOUT_A_SECRET.test(text) || words.HARMLESS.test(text) || words.ACCOUNT.test(text);
}

/** A field that is only called "code" or "number", or only has a secret's format, is judged by the text around it. */
function kindFromSurroundings(clues: Clues): SecretKind | undefined {
  if (clues.type === 'textarea') return undefined;
  const text = `${clues.labels} | ${clues.names}`;
  const length = clues.maxLength ?? 0;
  if (CARD_SHAPE.test(clues.placeholder)) return 'card_number';
  const isCode = words.CODE.test(text);
  if (isCode || CODE_SHAPE.test(clues.placeholder) || (clues.isNumeric && length >= 6 && length <= 8)) {
    if (isCode && clues.isNumeric && length === 6) return 'one_time_code';
    if (words.CODE_WAS_SENT.test(clues.surroundings())) return 'one_time_code';
  }
  const isNumber = words.NUMBER.test(text);
  const hasCodeLength = length === 3 || length === 4;
  const hasCardLength = length >= 16 && length <= 23;
  if ((isCode || isNumber) && (hasCodeLength || hasCardLength) && words.CARD.test(`${text} ${clues.surroundings()}`)) {
    return hasCodeLength ? 'card_code' : isNumber ? 'card_number' : undefined;
  }
  return undefined;
}
