import type { Action } from '../action';

/** Tracks a field's deciding input: the one that completes its value. The document may go by it, but not before it. */
export class FinalInput {
  #inputsBefore = Infinity;

  constructor(private readonly action: Action) {}

  /** The next input is the deciding one. */
  markNext(): void {
    this.#inputsBefore = this.action.inputsSent;
  }

  /** The value turned out to need more inputs. */
  reset(): void {
    this.#inputsBefore = Infinity;
  }

  get wasSent(): boolean {
    return this.action.inputsSent > this.#inputsBefore;
  }
}
