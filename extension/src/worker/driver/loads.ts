import type { TabEvent } from './cdp';
import { interstitialFor } from './interstitials';

type Phase = 'requested' | 'started' | 'committed' | 'parsed';

interface Load {
  phase: Phase;
  readonly startedAt: number;
  changedAt: number;
}

/** A requested navigation may never start (`mailto:`, for example), and no event reports that. */
const REQUESTED_TIMEOUT_MS = 500;
/** How long to wait for a parsed document's images and frames, which may never finish. */
const PARSED_TIMEOUT_MS = 1000;
/** The total wait for a subframe, since advertisements keep reloading. */
const FRAME_TIMEOUT_MS = 3000;

/** The navigations that are under way in a tab's frames. */
export class Loads {
  /** How many documents the top frame has committed. */
  commits = 0;
  committedAt = 0;
  /** How many navigations have begun in any frame, those within a document included. */
  navigationCount = 0;
  /** The address at which the top frame's document was loaded. */
  topUrl?: string;
  /** Where the top frame is going, until it commits. */
  destination?: string;
  /** Set while the top frame shows Chrome's error page. */
  failure?: { url: string; cause: string };

  readonly #loads = new Map<string, Load>();
  #topId?: string;
  /** True only if the top document was seen to commit, and has had no frame in it since. */
  #isFrameless = false;
  #lastError = 'the page could not be loaded';

  /** Whether the top frame has a new document that is not yet parsed. */
  get isParsing(): boolean {
    return this.#loads.get(this.#topId ?? '')?.phase === 'committed';
  }

  /** Whether the tab is known to have one document: no frame is in it, and no other is on its way. */
  get hasOneDocument(): boolean {
    const hasArrived = ({ phase }: Load) => phase === 'committed' || phase === 'parsed';
    return this.#isFrameless && [...this.#loads.values()].every(hasArrived);
  }

  get showsCertificateWarning(): boolean {
    return interstitialFor(this.failure?.cause ?? '') === 'certificate';
  }

  isTop(frameId: string): boolean {
    return frameId === this.#topId;
  }

  setTopFrame(frame: { id: string; url: string; unreachableUrl?: string }): void {
    this.topUrl = frame.url;
    this.#topId = frame.id;
    this.failure = frame.unreachableUrl ? { url: frame.unreachableUrl, cause: this.#lastError } : undefined;
  }

  /** The time until which to wait for loads that began after `since`. */
  busyUntil(since: number): number {
    let until = 0;
    for (const [frameId, load] of this.#loads) {
      if (load.startedAt < since) continue;
      const timeouts = {
        requested: REQUESTED_TIMEOUT_MS,
        started: Infinity,
        committed: Infinity,
        parsed: PARSED_TIMEOUT_MS,
      };
      const limit = this.isTop(frameId) ? Infinity : load.startedAt + FRAME_TIMEOUT_MS;
      until = Math.max(until, Math.min(load.changedAt + timeouts[load.phase], limit));
    }
    return until;
  }

  receive({ method, params, sessionId }: TabEvent): void {
    switch (method) {
      case 'Page.frameRequestedNavigation':
        if (params.disposition === 'currentTab') this.#begin(params.frameId, 'requested');
        break;
      case 'Page.frameStartedNavigating':
        if (/samedocument/i.test(params.navigationType)) break;
        this.#begin(params.frameId, 'started');
        if (this.isTop(params.frameId)) this.destination = params.url;
        break;
      case 'Page.frameNavigated':
        if (params.type === 'BackForwardCacheRestore') this.finish(params.frame.id);
        this.#advance(params.frame.id, 'committed');
        if (sessionId || params.frame.parentId) break;
        this.commits++;
        this.#isFrameless = params.type === 'Navigation';
        this.committedAt = performance.now();
        this.destination = undefined;
        this.setTopFrame(params.frame);
        for (const frameId of this.#loads.keys()) if (!this.isTop(frameId)) this.finish(frameId);
        break;
      case 'Page.frameAttached':
      case 'Target.attachedToTarget':
        this.#isFrameless = false;
        break;
      case 'Page.domContentEventFired':
        if (!sessionId && this.#topId && !this.destination) this.#advance(this.#topId, 'parsed');
        break;
      case 'Page.navigatedWithinDocument':
        this.navigationCount++;
        if (this.#loads.get(params.frameId)?.phase === 'requested') this.finish(params.frameId);
        break;
      case 'Page.frameStoppedLoading':
        this.finish(params.frameId);
        break;
      case 'Page.frameDetached':
        if (params.reason === 'remove') this.finish(params.frameId);
        break;
      case 'Network.loadingFailed':
        if (params.type === 'Document' && !params.canceled) this.#lastError = params.errorText;
        break;
    }
  }

  finish(frameId: string): void {
    this.#loads.delete(frameId);
    if (this.isTop(frameId)) this.destination = undefined;
  }

  forget(): void {
    this.#loads.clear();
    this.#isFrameless = false;
    this.destination = undefined;
  }

  #begin(frameId: string, phase: Phase): void {
    const now = performance.now();
    this.navigationCount++;
    this.#loads.set(frameId, { phase, startedAt: now, changedAt: now });
  }

  #advance(frameId: string, phase: Phase): void {
    const load = this.#loads.get(frameId);
    if (load) Object.assign(load, { phase, changedAt: performance.now() });
  }
}
