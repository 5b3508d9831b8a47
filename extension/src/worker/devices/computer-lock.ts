import type { Tab } from '../driver/tab';
import { isFrontTab } from '../windows/focus';
import { callDocument, callDocuments } from './scripts';

/** A device's inputs come in bursts, and a press in the banner takes a moment to reach the worker. */
const RELOCK_DELAY_MS = 300;

/**
 * Keeps the computer's pointer and keyboard out of a page that a device uses, while its tab is in front there. A page
 * cannot tell the two apart, so the lock is lifted for each of the device's inputs.
 */
export class ComputerLock {
  #isLocked = false;
  #isLifted = false;
  #relockTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly tab: Tab) {}

  /** Whether the tab is in front, and has just had input from the device. */
  get isLifted(): boolean {
    return this.#isLifted;
  }

  refresh(): Promise<unknown> | undefined {
    const isLocked = isFrontTab(this.tab.id) && !this.#isLifted;
    if (isLocked === this.#isLocked) return undefined;
    this.#isLocked = isLocked;
    return callDocuments(this.tab, 'setLocked', isLocked);
  }

  /** For a document that has just loaded. This also gives it the device's script. */
  applyTo(documentId: string): void {
    void callDocument(this.tab, documentId, 'setLocked', this.#isLocked);
  }

  async liftDuring(input: () => Promise<unknown>): Promise<void> {
    clearTimeout(this.#relockTimer);
    this.#isLifted = isFrontTab(this.tab.id);
    try {
      await this.refresh();
      await input();
    } finally {
      this.#relockTimer = setTimeout(() => {
        this.#isLifted = false;
        void this.refresh();
      }, RELOCK_DELAY_MS);
    }
  }
}
