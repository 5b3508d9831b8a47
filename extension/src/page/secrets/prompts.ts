import { isDistinctive, splitIntoValues, type ValueClass } from '../../common/secrets/values';
import { wordsOf } from '../../common/secrets/words';
import type { Report } from '../../protocol/messages';
import { ANSWERED, type PromptAnswer, REPEAT_ANSWERS } from '../main-world/prompt-answers';
import { cluesOfQuestion } from './clues';
import { kindOf } from './kind';
import { isOrdinary } from './ordinary';

// Reports the person's answers to `prompt()` dialogs to the vault.

/** The page can forge these events, so their number is limited. */
const MAX_ANSWERS = 20;

/** Reports each answer to `prompt()` in this document, and the last earlier ones, until `signal` aborts. */
export function watchPrompts(signal: AbortSignal, report: (entries: Report['entries']) => void): void {
  let count = 0;
  const onAnswer = (event: Event) => {
    if (++count > MAX_ANSWERS) return;
    const { question, answer, at }: PromptAnswer = JSON.parse((event as CustomEvent).detail);
    const id = `prompt-${performance.timeOrigin}-${at}`;
    report([{ id, class: classOfAnswer(question, answer), values: splitIntoValues(answer), answeredAt: at }]);
  };
  performance.addEventListener(ANSWERED, onAnswer, { signal });
  performance.dispatchEvent(new Event(REPEAT_ANSWERS));
}

export function classOfAnswer(question: string, answer: string): ValueClass {
  const clues = cluesOfQuestion(question);
  if (kindOf(clues)) return 'secret';
  // As in "Type DELETE to confirm".
  if (isOrdinary(clues) || ` ${clues.labels} `.includes(` ${wordsOf(answer)} `)) return 'ordinary';
  // A prompt cannot declare that it asks for a password, so any answer may be one, except a short "yes" or "100".
  return isDistinctive(answer) ? 'secret' : 'private';
}
