import type { CommandError } from '../../protocol/failure';
import type { TabOutcome, TabRequest } from '../../protocol/prompt-guard';
import { AuthChallenges } from './auth-challenges';
import { BackgroundRendering } from './background-rendering';
import type { Params, TabEvent } from './cdp';
import { CDP, Cdp } from './cdp';
import { connect } from './connect';
import { dialogOf, type OpenDialog, recallDialog, storeDialog } from './dialogs';
import { documentRequestGuard } from './document-requests';
import { Loads } from './loads';
import { type PageLog, watchLog } from './logs/page-log';
import { PromptGuard } from './prompt-guard';
import { Requests } from './requests';

const RESPONSES: Params<'Fetch.enable'> = { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] };

const DOCUMENTS: Params<'Fetch.enable'> = { patterns: [...(RESPONSES.patterns ?? []), { resourceType: 'Document' }] };

/** Chrome reports a login prompt only for a request that was paused before it was sent. */
const REQUESTS_AND_LOGINS: Params<'Fetch.enable'> = {
  handleAuthRequests: true,
  patterns: [...(DOCUMENTS.patterns ?? []), { resourceType: 'XHR' }, { resourceType: 'Fetch' }],
};

/** Who sends a Tab's commands: agents, or the device from which the person holds the page. */
export type TabUser = 'agent' | 'device';

type TabRequestListener = (opener: Tab, request: TabRequest, outcome: Promise<TabOutcome>) => void;
let tabRequestListener: TabRequestListener | undefined;

/** Calls `listener` when a guarded page asks for a new tab. */
export function onTabRequested(listener: TabRequestListener): void {
  tabRequestListener = listener;
}

/**
 * A tab under the debugger, from its first command until `end`. An ended Tab never attaches or sends
 * again, so whoever still holds one is cut off, while later commands get a new Tab.
 */
export class Tab {
  readonly [CDP]: Cdp;
  readonly rendering: BackgroundRendering;
  readonly prompts: PromptGuard;
  readonly challenges: AuthChallenges;
  readonly loads = new Loads();
  readonly requests = new Requests();
  /** Set once the debugger has attached for an agent. */
  log?: PageLog;
  dialog?: OpenDialog;
  crashed = false;
  /** The top document that the guard of requests last kept from loading, until the agent has been told. */
  blockedUrl?: string;
  /** Rises with each attach. Chrome forgets every setting when it detaches. */
  attachCount = 0;

  readonly #lifetime = new AbortController();
  readonly #previousDetach: Promise<unknown>;
  readonly #paused: Params<'Fetch.enable'>;
  #attached?: Promise<void>;
  #prepared?: Promise<unknown>;
  #pausesResponses = true;

  constructor(
    readonly id: number,
    readonly user: TabUser,
    previousDetach: Promise<unknown>,
  ) {
    const forAgent = documentRequestGuard() ? DOCUMENTS : RESPONSES;
    this.#paused = user === 'device' ? REQUESTS_AND_LOGINS : forAgent;
    this.#previousDetach = previousDetach;
    this[CDP] = new Cdp(id, this.ended, () => {
      this.#attached = undefined;
    });
    this.rendering = new BackgroundRendering(this[CDP]);
    this.prompts = new PromptGuard(this[CDP], user === 'device', (request, outcome) =>
      tabRequestListener?.(this, request, outcome),
    );
    this.challenges = new AuthChallenges(id, this.ended, () => this.wake());
  }

  get ended(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** Whether the debugger is attached, or attaching. */
  get isAttached(): boolean {
    return this.#attached !== undefined;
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
  async ensureReady(): Promise<void> {
    await this.attach();
    await Promise.all([this.#prepared, this.rendering.ensure(), this.prompts.ensure(), this.#pauseResponsesAgain()]);
  }

  /** Asks the page for its address. A commit that is reported meanwhile is newer than the answer. */
  async readTopFrame(): Promise<void> {
    const { commits } = this.loads;
    const answer = await this[CDP].send('Page.getFrameTree').catch(() => undefined);
    if (answer && commits === this.loads.commits) this.loads.setTopFrame(answer.frameTree.frame);
  }

  /** Calls `listener` after each event has been applied to this Tab, until `signal` aborts. */
  onChange(signal: AbortSignal, listener: () => void): void {
    this[CDP].events.listen(signal, listener);
  }

  receive(event: TabEvent): void {
    this.loads.receive(event);
    this.requests.receive(event);
    this.prompts.receive(event);
    if (!this.ended.aborted) this.log?.receive(event);
    switch (event.method) {
      case 'Page.javascriptDialogOpening':
        this.dialog = dialogOf(event.params, this.loads.topUrl);
        storeDialog(this.id, this.dialog);
        break;
      case 'Fetch.requestPaused':
        // On a certificate warning Chrome refuses every command, also to detach or to let a response go on.
        // The page that the person then proceeds to would load for ever. The cause of a failure is told too late.
        if (event.params.responseErrorReason && this.loads.isTop(event.params.frameId)) this.#stopPausingResponses();
        break;
      case 'Page.frameStoppedLoading':
        void this.#pauseResponsesAgain();
        break;
      case 'Page.javascriptDialogClosed':
        this.#forgetDialog();
        break;
      case 'Inspector.targetCrashed':
      case 'Inspector.targetReloadedAfterCrash':
        if (!event.sessionId) this.crashed = event.method === 'Inspector.targetCrashed';
        break;
      case 'Target.attachedToTarget':
        this.#addFrame(event.params.sessionId, event.params.targetInfo);
        break;
      case 'Target.detachedFromTarget':
        this[CDP].frameSessions.delete(event.params.sessionId);
        break;
    }
    this[CDP].events.emit(event);
  }

  /** Wakes `onChange` listeners so that they recheck their conditions. */
  wake(): void {
    this.receive({ method: 'Baton.changed' });
  }

  answerDialog(accept: boolean, promptText?: string): Promise<unknown> {
    this.#forgetDialog();
    return this[CDP].send('Page.handleJavaScriptDialog', { accept, promptText });
  }

  #forgetDialog(): void {
    if (this.dialog) storeDialog(this.id, undefined);
    this.dialog = undefined;
  }

  /** Handles a detach by Chrome, as when another extension's frame appears. The next `attach` reconnects. */
  handleDetach(): void {
    this.#attached = undefined;
    this[CDP].frameSessions.clear();
    this.rendering.forget();
    this.prompts.forget();
    this.loads.forget();
    this.requests.forget();
    this.#forgetDialog();
    this.wake();
  }

  /** Makes every further use of this Tab fail. Resolves when no attach is in progress. */
  async end(reason: CommandError): Promise<void> {
    this.#lifetime.abort(reason);
    await this.#previousDetach;
    await this.#attached?.catch(() => {});
  }

  #stopPausingResponses(): void {
    this.#pausesResponses = false;
    this[CDP].send('Fetch.disable').catch(() => {});
  }

  /** Chrome may still refuse this just after the warning has gone. */
  async #pauseResponsesAgain(): Promise<void> {
    if (this.#pausesResponses || this.loads.destination || this.loads.showsCertificateWarning) return;
    this.#pausesResponses = await this[CDP].send('Fetch.enable', this.#paused).then(
      () => true,
      () => false,
    );
  }

  async #attach(): Promise<void> {
    await this.#previousDetach;
    if ((await connect(this.id, this.ended)) === 'inherited') {
      this.dialog ??= await recallDialog(this.id);
      // Frames are announced only once, and the previous worker's session ids are lost, so reset auto-attach.
      this[CDP].send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false }).catch(() => {});
    }
    this.attachCount++;
    if (this.user === 'agent') this.log = watchLog(this[CDP]);
    this.#prepared = Promise.allSettled([this[CDP].send('Inspector.enable'), this.#prepare(), this.readTopFrame()]);
  }

  // Runtime.enable is left out on purpose: pages can detect it.
  #prepare(sessionId?: string): Promise<unknown> {
    const frames = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: 'iframe' }] };
    return Promise.allSettled([
      // Without this a background tab drops input and draws no frames.
      this[CDP].send('Emulation.setFocusEmulationEnabled', { enabled: true }, sessionId),
      this[CDP].send('Page.enable', {}, sessionId),
      this[CDP].send(
        'Network.enable',
        { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 2048 },
        sessionId,
      ),
      this[CDP].send('Fetch.enable', this.#paused, sessionId),
      this[CDP].send('Target.setAutoAttach', frames, sessionId),
      // An agent's Tab intercepts file choosers only during an action.
      this.user === 'device' && this[CDP].send('Page.setInterceptFileChooserDialog', { enabled: true }, sessionId),
    ]);
  }

  async #addFrame(sessionId: string, { url, targetId }: { url: string; targetId: string }): Promise<void> {
    if (url.startsWith('chrome-extension:')) {
      this.loads.finish(targetId);
      return;
    }
    this[CDP].frameSessions.add(sessionId);
    await Promise.all([this.#prepare(sessionId), this.prompts.ensure()]);
    // The frame may have finished loading before its events were turned on.
    const state = await this[CDP]
      .send('Runtime.evaluate', { expression: 'document.readyState' }, sessionId)
      .catch(() => {});
    if (state?.result.value === 'complete') {
      this.receive({ method: 'Page.frameStoppedLoading', params: { frameId: targetId }, sessionId });
    }
  }
}
