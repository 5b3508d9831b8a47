import { MASK } from './mask';
import { UNSPACED } from './whole-words';

const WORD = new RegExp(`${MASK}|${UNSPACED.source}|(?:(?!${UNSPACED.source})[\\p{L}\\p{M}\\p{N}])+`, 'gu');
/** Bounds the work for a long text. A value is seldom masked beside more. */
const MOST_WORDS = 60;

/**
 * Whether a masked line could be showing `wanted`: some of its words stand beside a mask, and the rest could be under
 * it. The answer does not depend on what the mask hides, so it confirms no guess.
 */
export function mayShow(line: string, wanted: string): boolean {
  if (!line.includes(MASK)) return false;
  const [shown, words] = [wordsOf(line), wordsOf(wanted).slice(0, MOST_WORDS)];
  const failed = new Set<string>();
  const fits = (at: number, next: number, hasWord: boolean, hasMask: boolean): boolean => {
    if (next === words.length) return hasWord && hasMask;
    if (shown[at] !== MASK) return shown[at] === words[next] && fits(at + 1, next + 1, true, hasMask);
    const key = `${at} ${next} ${hasWord}`;
    if (failed.has(key)) return false;
    failed.add(key);
    return fits(at + 1, next + 1, hasWord, true) || (next + 1 < words.length && fits(at, next + 1, hasWord, true));
  };
  return shown.some((_, at) => fits(at, 0, false, false));
}

function wordsOf(text: string): string[] {
  return text.normalize().toLowerCase().match(WORD) ?? [];
}
