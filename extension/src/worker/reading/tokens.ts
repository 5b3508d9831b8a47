/** Of a reply's 4,000 tokens, the rest is for the cursor and the advice around the page's content. */
const BUDGET = 3800;
const MIN_BUDGET = 1000;

/** The tokens left for a page's content in a reply that also has its URL and title. */
export function contentBudget({ url, title }: { url: string; title: string }): number {
  return Math.max(BUDGET - estimateTokens(`${url} ${title}`), MIN_BUDGET);
}

const PIECES = /(\p{Lu}*\p{Ll}+|\p{Lu}+)|(\d{1,3})|([!-/:-@[-`{-~]+)|(\s+)|./gsu;
const LATIN = /^[a-zà-ž]+$/i;
/** Pairs of letters that are common in words. Each other pair tends to start a new token. */
const COMMON_PAIRS =
  /[aeiou][b-df-gl-np-tv-y]|[b-df-hk-pr-tvw][aeiouy]|[cgpstw]h|[bcdfgpt]r|[bcfp]l|[cnprs]t|n[cdgs]|ck|[aeo][aeiu]|io|oo|ll|ss|tt|mm|pp|ff|[dlrt]s|r[dmn]|mp|sp|ld/iy;

/**
 * Slightly overestimates the o200k tokens of a JSON-escaped text from its character classes, because the real
 * vocabulary takes megabytes. `tokens.test.ts` checks the estimate against it.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  const escaped = JSON.stringify(text).slice(1, -1);
  for (const match of escaped.matchAll(PIECES)) {
    const [piece, word, digits, signs, spaces] = match;
    if (word)
      tokens += LATIN.test(word) ? wordTokens(word.normalize('NFD').replace(/\p{M}/gu, '')) : foreignTokens(word);
    else if (digits) tokens += escaped[match.index - 1] === ' ' ? 2 : 1;
    else if (signs) tokens += signs.length < 3 ? 1 : signs.length * 0.7;
    else if (spaces) tokens += spaces === ' ' ? 0 : 1 + spaces.length / 16;
    else tokens += characterTokens(piece);
  }
  return Math.ceil(tokens);
}

function wordTokens(word: string): number {
  let oddPairs = 0;
  for (let at = 0; at < word.length - 1; at++) {
    COMMON_PAIRS.lastIndex = at;
    if (!COMMON_PAIRS.test(word)) oddPairs++;
  }
  const readsLikeAWord = word.length > 5 && oddPairs < word.length * 0.4;
  const perLetter = /[A-Z]$/.test(word) ? 0.4 : readsLikeAWord ? 0.15 : 0.2;
  return Math.max(1, (word.length - 1) * perLetter + oddPairs * (readsLikeAWord ? 0.2 : 0.8));
}

function foreignTokens(word: string): number {
  return [...word].reduce((sum, letter) => sum + characterTokens(letter), 0.3);
}

/** By the first code point of each stretch of Unicode, from the top down. */
const COSTS: [from: number, tokens: number][] = [
  [0x20000, 4],
  [0x10000, 3],
  [0xff00, 1.2],
  [0xd7b0, 3],
  [0xac00, 2.6],
  [0xa000, 3],
  [0x4e00, 2.2],
  [0x3100, 3],
  [0x3000, 1],
  [0x2070, 2.5],
  [0x1e00, 1],
  [0x0e80, 2.2],
  [0x0900, 0.55],
  [0x0700, 2],
  [0x0530, 0.5],
  [0x0400, 0.4],
  [0x0370, 0.5],
  [0x0180, 2],
  [0x0080, 1],
  [0x0041, 0.35],
];

let everyday: Set<string> | undefined;

function characterTokens(character: string): number {
  const codePoint = character.codePointAt(0) ?? 0;
  if (codePoint >= 0x4e00 && codePoint < 0xd7b0) {
    everyday ??= new Set([...rowsOf('gbk', 0xd7), ...rowsOf('euc-jp', 0xcf), ...rowsOf('euc-kr', 0xc8)]);
    if (everyday.has(character)) return 1.15;
  }
  return COSTS.find(([from]) => codePoint >= from)?.[1] ?? 1;
}

/** The national encodings of China, Japan and Korea each begin, at row 0xb0, with the characters in daily use. */
function rowsOf(encoding: string, lastRow: number): string {
  const bytes: number[] = [];
  for (let row = 0xb0; row <= lastRow; row++) {
    for (let cell = 0xa1; cell <= 0xfe; cell++) bytes.push(row, cell);
  }
  return new TextDecoder(encoding).decode(new Uint8Array(bytes));
}
