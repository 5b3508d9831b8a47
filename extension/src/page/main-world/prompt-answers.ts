/** An answer to `prompt()`, and the wall-clock time at which it was given. */
export interface PromptAnswer {
  question: string;
  answer: string;
  at: number;
}

/**
 * Names of events on `performance`, whose listeners survive `document.open()`. `ANSWERED` carries a `PromptAnswer` as
 * JSON.
 */
export const ANSWERED = 'baton-prompt-answered';
export const REPEAT_ANSWERS = 'baton-prompt-repeat';

/**
 * Reports each answer to `prompt()` to the watcher. An open dialog blocks the watcher's injection, so the last answers
 * are kept until the watcher asks. This runs in the main world and may be sent as text, so it must be self-contained.
 */
export function reportPromptAnswers(answered: string, repeat: string): void {
  const MAX_KEPT_ANSWERS = 5;
  if (!performance.dispatchEvent(new Event(repeat, { cancelable: true }))) return;
  const { stringify } = JSON;
  const report = (detail: string) => performance.dispatchEvent(new CustomEvent(answered, { detail }));
  let kept: string[] = [];
  performance.addEventListener(repeat, (event) => {
    event.preventDefault();
    kept.forEach(report);
  });
  window.prompt = new Proxy(prompt, {
    apply(native, self, args) {
      const answer: unknown = Reflect.apply(native, self, args);
      // An unchanged default value came from the page, not from the person.
      if (typeof answer !== 'string' || answer === '' || answer === args[1]) return answer;
      const detail = stringify({ question: String(args[0] ?? ''), answer, at: Date.now() });
      kept = [...kept, detail].slice(-MAX_KEPT_ANSWERS);
      report(detail);
      return answer;
    },
  });
}

/** `reportPromptAnswers` as a script, for the debugger to run in each of an agent's documents. */
export const PROMPT_ANSWERS_SOURCE = `(${reportPromptAnswers})('${ANSWERED}', '${REPEAT_ANSWERS}')`;
