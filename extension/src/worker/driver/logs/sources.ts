import type { Protocol } from 'devtools-protocol';
import { grantUrlOf } from '../../../common/document-url';
import type { TabEvent } from '../cdp';

/** Where an entry of a log comes from. It may be shown only to an agent that may read all of this. */
export interface Source {
  /** The address of the top document. Empty if unknown. */
  readonly top: string;
  /** The addresses of the frames that the entry may come from, and of their ancestors. Empty strings if unknown. */
  readonly frames: readonly string[];
}

interface FrameDocument {
  readonly url: string;
  readonly sessionId?: string;
  readonly source: Source;
}

const UNKNOWN: Source = { top: '', frames: [] };
const MAX_DOCUMENTS = 500;

/** Follows the documents in a tab's frames, to tell which of them an event comes from. */
export class Sources {
  readonly #byFrame = new Map<string, FrameDocument>();
  /** Every document since the top one's commit, since a message can outlast its frame. */
  #seen: FrameDocument[] = [];

  receive({ method, params, sessionId }: TabEvent): void {
    if (method === 'Page.frameNavigated') this.#add(params.frame, sessionId);
    if (method === 'Page.frameAttached' && !this.#byFrame.has(params.frameId)) {
      this.#add({ id: params.frameId, parentId: params.parentFrameId, url: 'about:blank' }, sessionId);
    }
  }

  /** Adds the documents that were there before a session's events began. */
  addTree({ frame, childFrames = [] }: Protocol.Page.FrameTree, sessionId?: string): void {
    this.#add(frame, sessionId);
    for (const child of childFrames) this.addTree(child, sessionId);
  }

  ofFrame(frameId = ''): Source {
    return this.#byFrame.get(frameId)?.source ?? UNKNOWN;
  }

  /** The source of the document at `url` that a frame is about to load. */
  ofNavigation(frameId = '', url: string): Source {
    const { top, frames } = this.ofFrame(frameId);
    if (!this.#byFrame.has(frameId)) return UNKNOWN;
    return frames.length === 0 ? { top: url, frames } : { top, frames: [...frames.slice(0, -1), url] };
  }

  /** For a message that names no frame: the session's documents at this address or origin, or else all of them. */
  ofSession(sessionId: string | undefined, address = ''): Source {
    const all = this.#seen.filter((each) => each.sessionId === sessionId);
    const named = all.filter(({ url }) => url === address || url.startsWith(`${address}/`));
    const sources = (named.length > 0 ? named : all).map(({ source }) => source);
    if (!sources[0] || this.#seen.length >= MAX_DOCUMENTS) return UNKNOWN;
    return { top: sources[0].top, frames: [...new Set(sources.flatMap(({ frames }) => frames))] };
  }

  #add(frame: { id: string; parentId?: string; url: string; securityOrigin?: string }, sessionId?: string): void {
    const { id, parentId, url, securityOrigin } = frame;
    const parent = this.ofFrame(parentId);
    const inherited = url.startsWith('about:') ? (parent.frames.at(-1) ?? parent.top) : url;
    const site = grantUrlOf(url, securityOrigin) ?? inherited;
    const isTop = !parentId && !sessionId;
    if (isTop) {
      this.#byFrame.clear();
      this.#seen = [];
    }
    const source = isTop ? { top: site, frames: [] } : { top: parent.top, frames: [...parent.frames, site] };
    const document = { url, sessionId, source };
    this.#byFrame.set(id, document);
    const isNew = !this.#seen.some((each) => each.url === url && String(each.source.frames) === String(source.frames));
    if ((isNew || sessionId) && this.#seen.length < MAX_DOCUMENTS) this.#seen.push(document);
  }
}
