import type { Action } from '../action';

/** Tracks the input that completes a field's value. The page may navigate after this input, but not before it. */
export class FinalInput {
  #inputsBefore = Infinity;

  constructor(private readonly action: Action) {}

  /** Marks the next input as the final one. */
  markNext(): void {
    this.#inputsBefore = this.action.inputsSent;
  }

  /** Called when the value turns out to need more inputs. */
  reset(): void {
    this.#inputsBefore = Infinity;
  }

  get wasSent(): boolean {
    return this.action.inputsSent > this.#inputsBefore;
  }
}
