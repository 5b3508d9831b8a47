import { MASK } from './mask';
import { UNSPACED } from './whole-words';

const WORD = new RegExp(`${MASK}|${UNSPACED.source}|(?:(?!${UNSPACED.source})[\\p{L}\\p{M}\\p{N}])+`, 'gu');
/** Bounds the work for a long search text. */
const MAX_WORDS = 60;

/**
 * Whether a masked line could contain `wanted`: some of its words are next to a mask, and the rest could be under the
 * mask. The result does not depend on what the mask hides, so an agent cannot use it to confirm a guess.
 */
export function mayShow(line: string, wanted: string): boolean {
  if (!line.includes(MASK)) return false;
  const [shown, words] = [wordsOf(line), wordsOf(wanted).slice(0, MAX_WORDS)];
  const failed = new Set<string>();
  const matchesFrom = (at: number, next: number, hasWord: boolean, hasMask: boolean): boolean => {
    if (next === words.length) return hasWord && hasMask;
    if (shown[at] !== MASK) return shown[at] === words[next] && matchesFrom(at + 1, next + 1, true, hasMask);
    const key = `${at} ${next} ${hasWord}`;
    if (failed.has(key)) return false;
    failed.add(key);
    return (
      matchesFrom(at + 1, next + 1, hasWord, true) ||
      (next + 1 < words.length && matchesFrom(at, next + 1, hasWord, true))
    );
  };
  return shown.some((_, at) => matchesFrom(at, 0, false, false));
}

function wordsOf(text: string): string[] {
  return text.normalize().toLowerCase().match(WORD) ?? [];
}
