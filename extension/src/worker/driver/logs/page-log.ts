import { pageOfTab } from '../../state/pages';
import type { Cdp, TabEvent } from '../cdp';
import { ErrorLog } from './error-log';
import { RequestLog } from './request-log';
import { Sources } from './sources';

/** By tab id. A log outlasts the debugger's attachments, but not the worker. */
const logs = new Map<number, PageLog>();

/** Starts or resumes a tab's log, when the debugger has attached for an agent. */
export function watchLog(cdp: Cdp): PageLog {
  const pageId = pageOfTab(cdp.tabId)?.id;
  const earlier = logs.get(cdp.tabId);
  // The person may share a tab again, with another agent.
  const log = earlier && earlier.pageId === pageId ? earlier : new PageLog(pageId);
  logs.set(cdp.tabId, log);
  log.resume(cdp);
  return log;
}

export function forgetLog(tabId: number): void {
  logs.delete(tabId);
}

/** The errors and requests of one page, unfiltered and unmasked. */
export class PageLog {
  readonly #sources = new Sources();
  readonly #requests = new RequestLog(this.#sources);
  readonly #errors = new ErrorLog(this.#sources, this.#requests);
  #cdp?: Cdp;
  #hasGap = false;

  constructor(readonly pageId: string | undefined) {}

  resume(cdp: Cdp): void {
    this.#cdp = cdp;
    this.#requests.interrupt();
    this.#errors.resume();
    const hadGap = this.#hasGap;
    this.#hasGap = true;
    void this.#survey(cdp).then((url) => {
      if (url === 'about:blank') this.#hasGap = hadGap;
    });
  }

  receive(event: TabEvent): void {
    this.#sources.receive(event);
    this.#requests.receive(event);
    this.#errors.receive(event);
    const isFrame =
      event.method === 'Target.attachedToTarget' && !/^chrome-extension:/.test(event.params.targetInfo.url);
    if (isFrame && this.#cdp) void this.#survey(this.#cdp, event.params.sessionId);
  }

  /** Completes the errors from the page's consoles. False if one of them did not answer. */
  async complete(): Promise<boolean> {
    const cdp = this.#cdp;
    if (!cdp) return false;
    const replays = [undefined, ...cdp.frameSessions].map((sessionId) => this.#errors.replay(cdp, sessionId));
    return (await Promise.all(replays)).every(Boolean);
  }

  /** Everything since the last call. With `hasGap`, the page was not watched for a part of that time. */
  take() {
    const [errors, requests, hasGap] = [this.#errors.take(), this.#requests.take(), this.#hasGap];
    this.#hasGap = false;
    return { ...errors, ...requests, hasDropped: errors.hasDropped || requests.hasDropped, hasGap };
  }

  /** Learns a session's documents, and only then asks for the browser's errors, which must be traced to them. */
  async #survey(cdp: Cdp, sessionId?: string): Promise<string | undefined> {
    const answer = await cdp.send('Page.getFrameTree', undefined, sessionId).catch(() => undefined);
    if (answer) this.#sources.addTree(answer.frameTree, sessionId);
    cdp.send('Log.enable', undefined, sessionId).catch(() => {});
    return answer?.frameTree.frame.url;
  }
}
