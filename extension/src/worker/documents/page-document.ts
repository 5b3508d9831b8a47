import { CommandError, isCode } from '../../protocol/failure';
import type { Api } from '../../protocol/page-calls/api';
import type { Reply, Request } from '../../protocol/page-calls/envelope';
import { injectUntilRun } from '../driver/injections';
import { recordElementCount, sizeError, trackDomTraversal } from '../state/page-sizes';
import { addToVault, editedFieldsAt, valuesToMaskAt } from '../state/vault';
import { boundedWait, PAGE_TIMEOUT_MS } from './bounded-wait';
import { NO_ENGINE, sendToEngine } from './engine-calls';
import { engineInjections, recordRefPrefix, refPrefixIn } from './engines';
import { newRefPrefix } from './new-ref-prefix';
import type { PageAccess } from './page-access';

/** Extra time for a call that has run out of time to read the page for its reply. */
const LAST_READ_TIMEOUT_MS = 1000;
const PRESENCE_INTERVAL_MS = 200;

/** An element: the document that holds it, and its ref there. */
export interface Target {
  readonly document: PageDocument;
  readonly ref: string;
}

/** The document was navigated away from or removed, before or during a call. */
export class DocumentGone extends CommandError {
  constructor() {
    super('stale_ref', 'The page or frame went to another document just now. Call browser_snapshot to see it.');
  }
}

/** Whether an element has left a document that is still there. */
export function isElementRemoved(error: unknown): boolean {
  return isCode(error, 'stale_ref') && !(error instanceof DocumentGone);
}

/**
 * One document that a `PageAccess` may use. Calls are addressed by Chrome's document id, so they reach the
 * very document whose grant was checked or none, whatever the frame has navigated to since.
 */
export class PageDocument {
  constructor(
    private readonly access: PageAccess,
    readonly frameId: number,
    readonly documentId: string,
    readonly url: string,
    /** The iframe element that shows this document. The top document has none. */
    readonly parent?: Target,
    private readonly site = url,
    private readonly timeoutMs = PAGE_TIMEOUT_MS,
  ) {}

  get tabId(): number {
    return this.access.tabId;
  }

  /** The URLs of this document and its ancestors. A blank or blob document counts as the site that created it. */
  get urls(): string[] {
    return [this.site, ...(this.parent?.document.urls ?? [])];
  }

  /** The same document, with calls that give up as `page_unresponsive` after `timeoutMs`. */
  withTimeout(timeoutMs: number): PageDocument {
    return new PageDocument(this.access, this.frameId, this.documentId, this.url, this.parent, this.site, timeoutMs);
  }

  /** Runs a function of the engine's api in the document. Arguments and result must survive JSON. */
  async call<Name extends keyof Api>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const [valuesToMask, editedFields] = await Promise.all([valuesToMaskAt(...this.urls), editedFieldsAt(this.url)]);
    this.access.signal.throwIfAborted();
    const timeoutMs = Math.min(this.timeoutMs, Math.max(this.access.remainingMs(), 0) + LAST_READ_TIMEOUT_MS);
    const request = requestFor(name, args, Math.min(timeoutMs, this.access.untilDeadlineMs()), {
      ...valuesToMask,
      editedFields,
    });
    const reply = this.send(request);
    if (!this.parent && (name === 'outline' || name === 'markdown')) trackDomTraversal(this.tabId, reply);
    const { outcome, newSecrets, refPrefix } = await this.awaitReply(timeoutMs, reply);
    recordRefPrefix(this.documentId, refPrefix);
    if (newSecrets.length > 0) await addToVault(newSecrets);
    switch (outcome.kind) {
      case 'returned':
        return outcome.value as Awaited<ReturnType<Api[Name]>>;
      case 'failed': {
        const { code, message, ...details } = outcome.failure;
        throw new CommandError(code, message, details);
      }
      case 'threw':
        throw new Error(`${name} failed in the page: ${outcome.message}`);
      case 'gone':
        throw new DocumentGone();
    }
  }

  /** Sends a clean-up call that also works after cancellation, and ignores its result. */
  sendCleanUp<Name extends keyof Api>(name: Name, ...args: Parameters<Api[Name]>): void {
    this.execute(requestFor(name, args, PAGE_TIMEOUT_MS), null).catch(() => {});
  }

  private async send(request: string): Promise<Reply> {
    try {
      let reply = refPrefixIn(this.documentId) ? await this.execute(request, null) : NO_ENGINE;
      if (reply === NO_ENGINE) {
        const [refPrefix] = await Promise.all([newRefPrefix(), this.injectEngine()]);
        this.access.signal.throwIfAborted();
        reply = await this.execute(request, refPrefix);
      }
      if (!reply) throw new DocumentGone();
      const parsed: Reply = JSON.parse(reply);
      if (!this.parent) recordElementCount(this.tabId, parsed.elements);
      // A call that expired in the page gets the same error as one that timed out in the worker.
      const expired = parsed.outcome.kind === 'failed' && parsed.outcome.failure.code === 'page_unresponsive';
      const error = expired && sizeError(this.tabId);
      if (error) throw error;
      return parsed;
    } catch (error) {
      throw await this.translateError(error);
    }
  }

  /** Puts the engine into the document, unless that is already under way. */
  injectEngine(): Promise<unknown> {
    const target = { tabId: this.tabId, documentIds: [this.documentId] };
    return engineInjections.run(this.documentId, () => injectUntilRun({ target, files: ['engine.js'] }));
  }

  private execute(request: string, refPrefix: string | null): Promise<string | undefined> {
    return sendToEngine(this.tabId, this.documentId, request, refPrefix);
  }

  private async translateError(error: unknown): Promise<unknown> {
    if (error instanceof CommandError) return error;
    if (/ExtensionsSettings policy/.test(String(error))) {
      return new CommandError('blocked_by_policy', "This browser's administrator keeps extensions out of this site.");
    }
    const removed = /was removed|No (document|frame|tab) with/.test(String(error));
    return removed || !(await this.isPresent()) ? new DocumentGone() : error;
  }

  /** A call into a document that has entered the back/forward cache is never answered. */
  private async awaitReply(timeoutMs: number, reply: Promise<Reply>): Promise<Reply> {
    const { promise: gone, reject } = Promise.withResolvers<never>();
    const check = setInterval(async () => {
      if (!(await this.isPresent())) reject(new DocumentGone());
    }, PRESENCE_INTERVAL_MS);
    try {
      return await boundedWait(this.access, timeoutMs, Promise.race([reply, gone]));
    } finally {
      clearInterval(check);
    }
  }

  private async isPresent(): Promise<boolean> {
    const frame = await chrome.webNavigation.getFrame({ tabId: this.tabId, frameId: this.frameId }).catch(() => null);
    return frame ? frame.documentId === this.documentId : this.url.startsWith('blob:');
  }
}

function requestFor(name: string, args: unknown[], ttlMs: number, vault?: Request['vault']): string {
  const request: Request = {
    name,
    args: args.map((value) => ({ value })),
    vault,
    expiresAt: Date.now() + ttlMs,
  };
  return JSON.stringify(request);
}
