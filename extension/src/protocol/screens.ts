import type { Arrangement } from './banner-placement';
import type { ReviewChoices, TeachView } from './teaching';
import type { Device, Refused } from './wire';

/** What the extension's own pages show. The worker sends a page its view again whenever anything changes. */
export interface Views {
  popup: PopupView;
  pair: { current: RelayStatus | undefined };
  consent: { request: { agent: string; site: string; isPrivate?: boolean; browserName: string } | undefined };
  add_device: AddDeviceView;
  banner: BannerView;
  teach: TeachView;
}

/** What each page can ask of the worker. No page can make another's requests. */
export interface Requests {
  popup:
    | { type: 'pause'; paused: boolean }
    | { type: 'all_sites'; allSites: boolean }
    | { type: 'share'; tabId: number; agentId: string }
    | { type: 'revoke' | 'undo_refusal'; agentId: string; site: string }
    | { type: 'revoke_unattended'; key: string }
    | { type: 'show_consent'; id: string }
    | HandoffRequest
    | { type: 'show_page' | 'release_page'; pageId: string }
    | { type: 'teach' | 'finish_teaching' | 'review_teaching' | 'discard_teaching' }
    | { type: 'add_device' }
    | { type: 'remove_device'; deviceId: string }
    | { type: 'reconnect' }
    | { type: 'unpair' };
  pair: { type: 'pair'; link: string; allSites: boolean };
  consent: { type: 'answer'; answer: Answer };
  add_device: { type: 'renew' };
  teach: { type: 'save'; id: string; choices: ReviewChoices } | { type: 'discard' };
  banner:
    | HandoffRequest
    | { type: 'take_over' | 'dismiss' }
    | { type: 'tick'; ticked: boolean }
    | { type: 'arrange'; arrangement: Arrangement };
}

export type Screen = keyof Views;

export type ToScreen<S extends Screen> = { view: Views[S] } | { answered: number; error?: string };
export type FromScreen<S extends Screen> = { id: number; request: Requests[S] };

export interface RelayStatus {
  relayUrl: string;
  browserName: string;
  workspaceName: string | undefined;
  /** Whether the relay runs this browser, which then cannot change its pairing. */
  isManaged: boolean;
  state: ConnectionState;
}

/** A handoff as the banner and the popup show it: who wants the person on which site, and why. */
export interface HandoffView extends HandoffStatus {
  handoffId: string;
  agent: string;
  site: string;
  /** The agent's own words. */
  reason?: string;
  /** What the person has written for the agent so far. */
  note: string;
  /** The device on which the person has the page, if they do not have it on the computer. */
  deviceName?: string;
}

/** What the person can do about a handoff, in the banner and in the popup. */
export type HandoffRequest =
  | { type: 'bring_up' | 'continue_on_computer'; handoffId: string }
  | { type: 'note' | 'done' | 'decline'; handoffId: string; note: string };

/** The irreversible step of a recipe that the person is asked to take. */
export interface StepView {
  instruction: string;
  ticked: boolean;
  taken: boolean;
}

export type BannerContent =
  /** From the start of a hold until the debugger has left. */
  | { mode: 'securing' }
  /** `queued` says whether another handoff of the identity waits for this one to end. */
  | { mode: 'handoff'; handoff: HandoffView; queued: boolean; step?: StepView }
  /** The banner would be in the device's picture too, so it is hidden unless its tab is in front on the computer. */
  | { mode: 'on_device'; handoff: HandoffView; isHidden: boolean }
  | { mode: 'interrupted'; why: Interruption; isReleased: boolean }
  | {
      mode: 'agents';
      agent: string;
      site: string;
      activity: AgentActivity;
      /** Whether the agent has yet to hear of the person's last answer. */
      undelivered: boolean;
      /** The identity's handoff that the person should go to next. */
      nextHandoffId?: string;
    };

/** Whether the agent can work in a page that the person does not hold, and if not, why. */
export type AgentActivity = 'working' | 'needs_person' | 'locked_out' | 'paused' | 'offline' | 'not_allowed';

/** `phase` differs for each handoff, so that the banner stays folded for only one. */
export type BannerView = { mode: 'gone' } | (BannerContent & { phase: string; arrangement: Arrangement });

export interface PopupView {
  link: RelayStatus | undefined;
  paused: boolean;
  allSites: boolean;
  agents: { id: string; name: string }[];
  shareable: { tabId: number; title: string } | undefined;
  /** The task that the person is recording, or has yet to save. */
  teaching: { site: string; isFinished: boolean } | undefined;
  handoffs: HandoffView[];
  consents: { id: string; agent: string; site: string }[];
  pages: { id: string; agent: string; title: string; held: boolean; shared: boolean }[];
  /** `disabled` means that the site's identity is disabled, so the answer has no effect. */
  answers: (SiteAnswer & { agent: string; disabled: boolean })[];
  /** The recipes that may run unattended. */
  unattendedGrants: { key: string; title: string; agent: string; site: string }[];
  /** `formerHost` is the host name that a device's passkey belongs to, if the relay no longer has that name. */
  devices: (Device & { formerHost?: string })[];
}

/** The page with an Add a phone link, or the reason why there is none. `expiresAt` is by this computer's clock. */
export type AddDeviceView =
  | { state: 'open'; link: string; expiresAt: number; isOnline: boolean }
  | { state: 'added'; deviceName: string }
  | { state: 'needs_https'; publicUrl: string }
  | { state: 'expired' }
  | { state: 'offline' | 'update_relay' | 'full' };

/** Why a handoff ended while the person had its page. `unknown` if it was only missing from the relay's list. */
export type Interruption = 'withdrawn' | 'expired' | 'unknown';

/** A handoff's status, shared by the banner, the popup, the badge and the notifications. */
export interface HandoffStatus {
  /** `queued` is `waiting`, behind another handoff of the identity that the person has opened. */
  displayState: 'prepared' | 'waiting' | 'queued' | 'opened' | 'taken_over';
  /** Whether the person has the page on the computer, and so can press Done there. */
  canFinish: boolean;
  /** Whether the person has yet to come, and is notified. */
  notifies: boolean;
  pageLost: boolean;
}

export interface Grant {
  agentId: string;
  site: string;
  /** In a managed browser: the person was told that the site is, or may be, on the relay's private network. */
  isPrivate?: boolean;
}

/** `revoked` is a grant that the person took back: the agent must ask again, whatever wider permission it has. */
export interface SiteAnswer extends Grant {
  answer: 'once' | 'always' | 'deny' | 'revoked';
}

/** What the consent page offers. */
export type Answer = 'once' | 'always' | 'deny';

export type ConnectionState = { type: 'offline' } | { type: 'online' } | Refused;
