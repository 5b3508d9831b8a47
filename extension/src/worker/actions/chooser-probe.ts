import { CommandError, isCode } from '../../protocol/failure';
import type { Target } from '../documents';
import { onPageEvent } from '../driver/page-events';
import type { Action } from './action';
import { notActionable } from './pointer';

/** Tracks the real click that probes for a file chooser, so that errors report its side effects. */
export class ChooserProbe {
  #navigated = false;

  constructor(private readonly action: Action) {
    onPageEvent(action.tab, action.ended, 'navigationAttempted', () => {
      this.#navigated ||= action.sentInput;
    });
  }

  /**
   * Runs steps that precede the upload. After the click, errors become `outcome_unknown`, except for `not_actionable`
   * when the click had no effect.
   */
  async beforeDelivery<T>(steps: () => Promise<T>): Promise<T> {
    try {
      return await steps();
    } catch (error) {
      if (!this.action.sentInput) throw error;
      const effect = this.#describeEffect();
      if (!effect && isCode(error, 'not_actionable')) throw error;
      throw new CommandError(
        'outcome_unknown',
        `The element was clicked; no file was given. ${effect ?? 'The page changed or stopped answering.'} Look at the page before trying again, and name the file input.`,
      );
    }
  }

  refuse(target: Target, obstacle: string): Promise<never> {
    return this.beforeDelivery(async () => {
      throw await notActionable(this.action, target, obstacle);
    });
  }

  #describeEffect(): string | undefined {
    const { tab, traffic } = this.action;
    if (tab.dialog) return 'The click raised a dialog: answer it with browser_handle_dialog.';
    if (this.#navigated) return 'The click started a navigation.';
    return traffic.methods.length > 0 ? 'The click sent a request.' : undefined;
  }
}
