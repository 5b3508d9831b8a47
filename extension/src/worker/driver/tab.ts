import { CommandError } from '../../protocol/failure';
import { Challenges } from './auth-challenges';
import { Drawing } from './background-rendering';
import type { Method, Params, Reply, TabEvent } from './cdp';
import { connect } from './connect';
import { dialogOf, type OpenDialog, recallDialog, storeDialog } from './dialogs';
import { Loads } from './loads';
import { PromptGuard } from './prompt-guard';
import { Requests } from './requests';

const RESPONSES: Params<'Fetch.enable'> = { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] };

/**
 * A tab under the debugger, from its first command until `end`. An ended Tab never attaches or sends
 * again, so whoever still holds one is cut off, while later commands get a new Tab.
 */
export class Tab {
  readonly drawing = new Drawing(this);
  readonly prompts = new PromptGuard(this);
  readonly challenges = new Challenges(this);
  readonly loads = new Loads();
  readonly requests = new Requests();
  /** The sessions of the tab's cross-origin frames. */
  readonly frameSessions = new Set<string>();
  dialog?: OpenDialog;
  crashed = false;

  readonly #life = new AbortController();
  readonly #listeners = new Set<(event: TabEvent) => void>();
  readonly #predecessorGone: Promise<unknown>;
  #attached?: Promise<void>;
  #prepared?: Promise<unknown>;
  #holdsResponses = true;

  constructor(
    readonly id: number,
    predecessorGone: Promise<unknown>,
  ) {
    this.#predecessorGone = predecessorGone;
  }

  get ended(): AbortSignal {
    return this.#life.signal;
  }

  /** Attaches unless attached. Needs no answer from the page. */
  attach(): Promise<void> {
    this.#attached ??= this.#attach().catch((error) => {
      this.#attached = undefined;
      throw error;
    });
    return this.#attached;
  }

  /** Resolves once the page takes input and reports events. A frozen page never gets there. */
  async prepared(): Promise<void> {
    await this.attach();
    await Promise.all([this.#prepared, this.drawing.ensure(), this.prompts.ensure(), this.#holdResponsesAgain()]);
  }

  async send<M extends Method>(method: M, params?: Params<M>, sessionId?: string): Promise<Reply<M>> {
    this.ended.throwIfAborted();
    try {
      return (await chrome.debugger.sendCommand({ tabId: this.id, sessionId }, method, { ...params })) as Reply<M>;
    } catch (error) {
      // A command can fail before the event that tells of the detachment arrives.
      if (!sessionId && wasDropped(error)) this.#attached = undefined;
      throw error;
    }
  }

  /** Sends to the top document and to each cross-origin frame, without waiting for any of them. */
  broadcast<M extends Method>(method: M, params: Params<M>): void {
    for (const sessionId of [undefined, ...this.frameSessions]) this.send(method, params, sessionId).catch(() => {});
  }

  /** Calls `listener` after each event has been applied to this Tab, until `signal` aborts. */
  listen(signal: AbortSignal, listener: (event: TabEvent) => void): void {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener('abort', () => this.#listeners.delete(listener));
  }

  receive(event: TabEvent): void {
    this.loads.receive(event);
    this.requests.receive(event);
    this.prompts.receive(event);
    switch (event.method) {
      case 'Page.javascriptDialogOpening':
        this.dialog = dialogOf(event.params, this.loads.topUrl);
        storeDialog(this.id, this.dialog);
        break;
      case 'Fetch.requestPaused':
        // On a certificate warning Chrome refuses every command, also to detach or to let a response go on.
        // The page that the person then proceeds to would load for ever. The cause of a failure is told too late.
        if (event.params.responseErrorReason && this.loads.isTop(event.params.frameId)) this.#stopHoldingResponses();
        break;
      case 'Page.frameStoppedLoading':
        void this.#holdResponsesAgain();
        break;
      case 'Page.javascriptDialogClosed':
        this.forgetDialog();
        break;
      case 'Inspector.targetCrashed':
      case 'Inspector.targetReloadedAfterCrash':
        if (!event.sessionId) this.crashed = event.method === 'Inspector.targetCrashed';
        break;
      case 'Target.attachedToTarget':
        this.#addFrame(event.params.sessionId, event.params.targetInfo);
        break;
      case 'Target.detachedFromTarget':
        this.frameSessions.delete(event.params.sessionId);
        break;
    }
    for (const listener of [...this.#listeners]) listener(event);
  }

  /** Makes whoever waits for an event look again. */
  wake(): void {
    this.receive({ method: 'Baton.changed' });
  }

  forgetDialog(): void {
    if (this.dialog) storeDialog(this.id, undefined);
    this.dialog = undefined;
  }

  /** Chrome let go by itself, as it does when another extension's frame appears. The next `attach` mends it. */
  dropped(): void {
    this.#attached = undefined;
    this.frameSessions.clear();
    this.drawing.forget();
    this.prompts.forget();
    this.loads.forget();
    this.requests.forget();
    this.forgetDialog();
    this.wake();
  }

  /** Cuts off every holder of this Tab. Resolves when no attach is under way any more. */
  async end(reason: CommandError): Promise<void> {
    this.#life.abort(reason);
    await this.#predecessorGone;
    await this.#attached?.catch(() => {});
  }

  #stopHoldingResponses(): void {
    this.#holdsResponses = false;
    this.send('Fetch.disable').catch(() => {});
  }

  /** Chrome may still refuse this just after the warning has gone. */
  async #holdResponsesAgain(): Promise<void> {
    if (this.#holdsResponses || this.loads.destination || this.loads.showsCertificateWarning) return;
    this.#holdsResponses = await this.send('Fetch.enable', RESPONSES).then(
      () => true,
      () => false,
    );
  }

  async #attach(): Promise<void> {
    await this.#predecessorGone;
    if ((await connect(this.id, this.ended)) === 'inherited') {
      this.dialog ??= await recallDialog(this.id);
      // Frames are announced only once, and the dead worker took their sessions with it.
      this.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false }).catch(() => {});
    }
    this.#prepared = Promise.allSettled([
      this.send('Inspector.enable'),
      this.#prepare(),
      this.send('Page.getFrameTree').then(({ frameTree }) => this.loads.topIs(frameTree.frame)),
    ]);
  }

  // Runtime.enable is left out on purpose: pages can detect it.
  #prepare(sessionId?: string): Promise<unknown> {
    const frames = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: 'iframe' }] };
    return Promise.allSettled([
      // Without this a background tab drops input and draws no frames.
      this.send('Emulation.setFocusEmulationEnabled', { enabled: true }, sessionId),
      this.send('Page.enable', {}, sessionId),
      this.send(
        'Network.enable',
        { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 2048 },
        sessionId,
      ),
      this.send('Fetch.enable', RESPONSES, sessionId),
      this.send('Target.setAutoAttach', frames, sessionId),
    ]);
  }

  async #addFrame(sessionId: string, { url, targetId }: { url: string; targetId: string }): Promise<void> {
    if (url.startsWith('chrome-extension:')) {
      this.loads.finish(targetId);
      return;
    }
    this.frameSessions.add(sessionId);
    await Promise.all([this.#prepare(sessionId), this.prompts.ensure()]);
    // The frame may have finished loading before its events were turned on.
    const state = await this.send('Runtime.evaluate', { expression: 'document.readyState' }, sessionId).catch(() => {});
    if (state?.result.value === 'complete') {
      this.receive({ method: 'Page.frameStoppedLoading', params: { frameId: targetId }, sessionId });
    }
  }
}

/** Whether a command failed because Chrome had let go of the tab. */
export function wasDropped(error: unknown): boolean {
  return (
    error instanceof Error &&
    !(error instanceof CommandError) &&
    /Detached while|not attached|different extension/i.test(error.message)
  );
}

/** Whether Chrome had let go before the command, which therefore never left the extension. */
export function wasNeverSent(error: unknown): boolean {
  return wasDropped(error) && !/Detached while/i.test(String(error));
}
