/** An answer to `prompt()`, and the wall-clock time at which it was given. */
export interface PromptAnswer {
  question: string;
  answer: string;
  at: number;
}

/** Events on `performance`, whose listeners survive `document.open()`. The first has a `PromptAnswer` as JSON. */
export const ANSWERED = 'baton-prompt-answered';
export const REPEAT_ANSWERS = 'baton-prompt-repeat';

/**
 * Tells the watcher of each answer to `prompt()`. A dialog blocks the watcher's injection, so the last answers are
 * kept until it asks. This runs in the page's own world and may be sent there as text, so it can use no import.
 */
export function tellPromptAnswers(answered: string, repeat: string): void {
  const MOST_KEPT = 5;
  if (!performance.dispatchEvent(new Event(repeat, { cancelable: true }))) return;
  const { stringify } = JSON;
  const tell = (detail: string) => performance.dispatchEvent(new CustomEvent(answered, { detail }));
  let kept: string[] = [];
  performance.addEventListener(repeat, (event) => {
    event.preventDefault();
    kept.forEach(tell);
  });
  window.prompt = new Proxy(prompt, {
    apply(native, self, args) {
      const answer: unknown = Reflect.apply(native, self, args);
      // A default that is accepted as it stands came from the page.
      if (typeof answer !== 'string' || answer === '' || answer === args[1]) return answer;
      const detail = stringify({ question: String(args[0] ?? ''), answer, at: Date.now() });
      kept = [...kept, detail].slice(-MOST_KEPT);
      tell(detail);
      return answer;
    },
  });
}

/** The same as a script, for the debugger to run in each of an agent's documents. */
export const PROMPT_ANSWERS_SOURCE = `(${tellPromptAnswers})('${ANSWERED}', '${REPEAT_ANSWERS}')`;
