import type { CommandError } from '../../protocol/failure';
import type { OpenedPage } from '../../protocol/wire';

/**
 * One call's permission to use one page. The dispatcher creates it after checking owner, holder and pause. It is the
 * only view of policy that the reading and action code has.
 */
export interface PageAccess {
  readonly pageId: string;
  readonly tabId: number;

  /**
   * Aborts, with a CommandError as its reason, at the deadline and when the call is cancelled or
   * loses the page. The dispatcher then answers by itself, with `outcome_unknown` if an input was already sent.
   */
  readonly signal: AbortSignal;

  /** Time left for work. It reaches zero a moment before `signal` aborts, so that there is time to answer. */
  remainingMs(): number;

  /** Time left until the deadline itself, after which nothing may change the page. */
  untilDeadlineMs(): number;

  /**
   * Call right before each input or navigation, with no await between. Throws if the call is late or
   * stopped. Moving the pointer and scrolling to an element are not inputs: check `signal` for those.
   */
  beforeInput(): void;

  /** Whether the page's identity covers a top document at this URL. If not, only its origin may be reported. */
  covers(url: string): boolean;

  /** Whether the person has granted this agent the site of a document, top or framed, at this URL or origin. */
  isGranted(url: string): boolean;

  /** Why the agent may not even ask for this URL: it is denied, its identity is disabled, or it is the relay's. */
  refusalAt(url: string): CommandError | undefined;

  /**
   * Resolves if the site is granted. Otherwise it asks the person and rejects with `consent_pending`,
   * or rejects with the URL's refusal.
   */
  requireGrant(url: string): Promise<void>;

  /** The tabs and pop-ups that this page has opened since the call began. */
  openedPages(): Promise<OpenedPage[]>;

  /** Fetches an upload's `source` from the relay. */
  receiveFile(source: string): Promise<Blob>;

  /** Sends a file to a download's `sink` on the relay. */
  sendFile(sink: string, file: Blob): Promise<void>;
}
