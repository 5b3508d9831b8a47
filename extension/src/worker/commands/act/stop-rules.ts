import { isInput } from '../../../protocol/command-kinds';
import type { PageCommand, PageView, StopCause } from '../../../protocol/wire';

/** Decides, from what the steps so far have shown, whether the next one may run. */
export class StopRules {
  /** Stops the next step, unless that step deals with it. */
  blocker?: 'dialog' | 'wall' | 'outside_identity';
  /** Stops the next input. Steps that only look may still run. */
  doubt?: 'busy' | 'warning';

  /** @param wall the wall that the agent has already seen on the page */
  constructor(private wall: PageView['needsPerson']) {}

  /** @param entersPassword whether the next steps fill a password, with which an agent may pass a sign-in */
  async causeBefore(command: PageCommand, entersPassword: () => Promise<boolean>): Promise<StopCause | undefined> {
    const isDealtWith =
      (this.blocker === 'dialog' && command.type === 'handle_dialog') ||
      (this.blocker === 'outside_identity' && command.type === 'wait_for' && command.url !== undefined) ||
      (this.blocker === 'wall' && this.wall === 'login' && (await entersPassword()));
    if (this.blocker && !isDealtWith) return this.blocker;
    return isInput(command) && command.type !== 'handle_dialog' ? this.doubt : undefined;
  }

  /** Call with the view of each step that has one. */
  update(command: PageCommand, view: PageView, { hasNewDocument = false, mayHaveFailed = false } = {}): void {
    const isNewWall = view.needsPerson !== undefined && (view.needsPerson !== this.wall || hasNewDocument);
    if (command.type !== 'read') this.wall = view.needsPerson;
    if (view.dialog) this.blocker = 'dialog';
    else if (view.outsideIdentity) this.blocker = 'outside_identity';
    else this.blocker = isNewWall || view.prompt ? 'wall' : undefined;

    if (mayHaveFailed) this.doubt = 'warning';
    else if (view.settled === false && !view.dialog) this.doubt ??= 'busy';
    // The page has come to the state that the agent expected.
    else if (command.type.startsWith('wait_for')) this.doubt = undefined;
  }
}
