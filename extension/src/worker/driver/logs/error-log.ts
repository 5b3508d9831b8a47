import { hashOf } from '../../../common/hash';
import { withTimeout } from '../../../common/timeout';
import type { Cdp, EventParams, TabEvent } from '../cdp';
import { uncaughtErrorPrefix } from '../prompt-guard';
import { consoleText, exceptionText, withPlace } from './console-text';
import type { RequestLog } from './request-log';
import type { Source, Sources } from './sources';

export interface LoggedError {
  readonly text: string;
  readonly source: Source;
  readonly at: number;
  /** Set if a replay of this session's console has the same error, for as long as the console is not emptied. */
  readonly replayable?: { sessionId?: string };
}

const MAX_ERRORS = 500;
/** Far more than is shown, since a secret must be whole in order to be masked. */
const MAX_TEXT_LENGTH = 5000;
const REPLAY_TIMEOUT_MS = 2000;
/** The page and the debugger round their times differently. */
const ROUNDING_MS = 2;

/**
 * A page's console errors. Only CDP's Runtime domain has them in full, and pages can detect it. So it is enabled just
 * for the instant in which the agent asks, when Chrome replays each present document's console. Briefer copies, which
 * need no Runtime, are kept meanwhile for the documents that are gone by then.
 */
export class ErrorLog {
  #unread: (LoggedError & { generation: number })[] = [];
  #hasDropped = false;
  /** Chrome replays older messages to each new debugger, also those of a hold. */
  #since = Infinity;
  /** Rises whenever Chrome empties the console, or what it holds is not to be read. */
  #generation = 0;
  /** Console's events carry no time. They are used only in a document that was seen to begin, so none is a replay. */
  #isNewDocument = false;
  /** By session. */
  readonly #replayedUntil = new Map<string | undefined, number>();
  /** Chrome repeats a document's messages when it returns from the back/forward cache. */
  readonly #heard = new Set<string>();

  constructor(
    private readonly sources: Sources,
    private readonly requests: RequestLog,
  ) {}

  /** Ignores whatever has happened before now and is not yet recorded. */
  resume(): void {
    this.#since = Date.now();
    this.#generation++;
    this.#isNewDocument = false;
    this.#replayedUntil.clear();
  }

  take(): { errors: LoggedError[]; hasDropped: boolean } {
    const errors = this.#unread.sort((a, b) => a.generation - b.generation || a.at - b.at);
    const taken = { errors, hasDropped: this.#hasDropped };
    // A later replay must not repeat what is given now as a brief copy.
    for (const { replayable, generation } of errors) {
      if (replayable && generation === this.#generation) this.#replayedUntil.set(replayable.sessionId, Date.now());
    }
    this.#unread = [];
    this.#hasDropped = false;
    return taken;
  }

  receive({ method, params, sessionId }: TabEvent): void {
    if (method === 'Log.entryAdded') this.#addBrowserError(params.entry, sessionId);
    else if (method === 'Console.messageAdded') this.#addBriefCopy(params.message, sessionId);
    else if (sessionId) return;
    else if (method === 'Page.frameStartedNavigating' && /^(historyDiff|restore)/.test(params.navigationType)) {
      this.#isNewDocument = false;
    } else if (method === 'Page.frameNavigated' && !params.frame.parentId) {
      this.#isNewDocument = params.type === 'Navigation';
      this.#generation++;
    }
  }

  /** Replaces the brief copies with what the session's console holds. False if the page did not answer. */
  async replay(cdp: Cdp, sessionId?: string): Promise<boolean> {
    const generation = this.#generation;
    const events: TabEvent[] = [];
    const done = new AbortController();
    cdp.events.listen(done.signal, (event) => event.sessionId === sessionId && events.push(event));
    const sent = Promise.all([
      cdp.send('Runtime.enable', undefined, sessionId),
      cdp.send('Runtime.disable', undefined, sessionId),
    ]);
    const answered = await withTimeout(sent, REPLAY_TIMEOUT_MS).catch(() => undefined);
    done.abort();
    if (!answered || generation !== this.#generation) return false;

    const messages = this.#messagesIn(events, sessionId);
    const oldest = (messages[0]?.at ?? Infinity) - ROUNDING_MS;
    this.#unread = this.#unread.filter(
      (each) =>
        !each.replayable ||
        each.generation !== generation ||
        each.replayable.sessionId !== sessionId ||
        each.at < oldest,
    );
    const from = this.#replayedUntil.get(sessionId) ?? 0;
    for (const message of messages) if (message.text && message.at > from) this.#add(message);
    this.#replayedUntil.set(sessionId, Math.max(from, messages.at(-1)?.at ?? 0));
    return true;
  }

  /** Each message of a replay. Only the page's errors have a text. */
  #messagesIn(events: TabEvent[], sessionId?: string): LoggedError[] {
    const contexts = new Map<number | undefined, { frameId?: string; isDefault?: boolean }>();
    const message = (at: number, contextId: number | undefined, text: string) => {
      const context = contexts.get(contextId);
      const source = context ? this.sources.ofFrame(context.frameId) : this.sources.ofSession(sessionId);
      return [{ at, source, text: context?.isDefault === false ? '' : text }];
    };
    return events.flatMap(({ method, params }) => {
      if (method === 'Runtime.executionContextCreated') contexts.set(params.context.id, params.context.auxData);
      if (method === 'Runtime.consoleAPICalled') {
        const isError = params.type === 'error' || params.type === 'assert';
        return message(params.timestamp, params.executionContextId, isError ? consoleText(params) : '');
      }
      if (method !== 'Runtime.exceptionThrown') return [];
      const { timestamp, exceptionDetails } = params;
      return message(timestamp, exceptionDetails.executionContextId, exceptionText(exceptionDetails));
    });
  }

  #addBriefCopy({ level, text, url, line }: EventParams<'Console.messageAdded'>['message'], sessionId?: string): void {
    const replayable = { sessionId };
    if (text.startsWith(uncaughtErrorPrefix())) {
      const [, at, origin, error = ''] = /^(\d+) (\S+) (.*)/s.exec(text.slice(uncaughtErrorPrefix().length)) ?? [];
      const source = this.sources.ofSession(sessionId, origin);
      if (this.#isNews(Number(at), error)) this.#add({ text: error, source, at: Date.now(), replayable });
    } else if (sessionId || !this.#isNewDocument || url?.startsWith('chrome-extension:')) return;
    else if (level === 'error') {
      const source = this.sources.ofSession(sessionId, url);
      this.#add({ text: withPlace(text, url, line), source, at: Date.now(), replayable });
    } else if (text === 'console.clear') this.#generation++;
  }

  #addBrowserError(entry: EventParams<'Log.entryAdded'>['entry'], sessionId?: string): void {
    const { level, text, url, timestamp, networkRequestId, lineNumber } = entry;
    // Chrome only warns of some inputs that it ignores, such as the submission of a form that has been removed.
    if (level !== 'error' && !/^(Form submission|Blocked|Ignored call)/.test(text)) return;
    // An error about a request counts only if that request does: it may have begun in a hold.
    const request = networkRequestId ?? /^Access to [\w ]+ at '([^'#]+)/.exec(text)?.[1];
    const source = request ? this.requests.sourceOf(request) : this.sources.ofSession(sessionId, url);
    const line = lineNumber === undefined ? undefined : lineNumber + 1;
    if (source && this.#isNews(timestamp, text + url))
      this.#add({ text: withPlace(text, url, line), source, at: timestamp });
  }

  #isNews(at: number, text: string): boolean {
    const key = `${at} ${hashOf(text)}`;
    if (at < this.#since || this.#heard.has(key)) return false;
    if (this.#heard.size >= MAX_ERRORS) this.#heard.clear();
    this.#heard.add(key);
    return true;
  }

  #add(error: LoggedError): void {
    if (error.at < this.#since) return;
    this.#unread.push({ ...error, generation: this.#generation, text: error.text.slice(0, MAX_TEXT_LENGTH) });
    if (this.#unread.length <= MAX_ERRORS) return;
    // The first errors stay, since later ones often only follow from them.
    this.#unread.splice(MAX_ERRORS / 2, 1);
    this.#hasDropped = true;
  }
}
