import { NO_PAGE, noEffects } from '../../common/recipes/empty-entry';
import { newMessages } from '../../common/recipes/messages';
import { siteCovers, siteOf } from '../../common/site';
import type { Action, DocumentState, RecordedEvent } from '../../protocol/teaching';
import type { Effects, Entry, PageInfo } from '../../protocol/wire';
import { EFFECT_WINDOW_MS, isSameControl } from './event-log';

// Follows a recording's events in order, and drafts a step for each action with what it caused.

export const SIGN_IN = 'Sign in';
const SIGN_IN_WORDS = /\b(sign|log)[ -]?(in|on)\b|\bcontinue with\b/i;
const CAPTCHA = /captcha/i;
/** A request or the closing of a tab this soon after an action is taken to be its effect. */
export const PROMPT_MS = 2000;

export interface Step {
  entry: Entry & { pageId: string; effects: Effects };
  /** The other site on which it was done. A recipe cannot contain such a step. */
  elsewhere?: string;
  /** What the tab that it opened showed, before any step in that tab. */
  openedPage?: PageInfo;
}

export interface Draft extends Step {
  note?: Action['note'];
  /** The tab whose page it ends on. */
  endsIn: number;
  /** Until when a request or a message counts as its effect. */
  effectsUntil: number;
}

interface Tab {
  page: PageInfo;
  offersSignIn: boolean;
  openerId?: number;
  messagesByFrame: Map<number, DocumentState['messages']>;
}

export class Drafter {
  drafts: Draft[] = [];
  private readonly tabs = new Map<number, Tab>();

  constructor(public site: string) {}

  add(event: RecordedEvent): void {
    const { tabId, at } = event;
    const current = this.currentIn(tabId);
    const cause = current && at <= current.effectsUntil ? current.entry : undefined;
    switch (event.kind) {
      case 'action':
        this.addAction(event);
        break;
      case 'navigated':
      case 'returned':
        this.push(tabId, at, event.kind === 'returned' ? { type: 'return' } : { type: 'navigate', url: event.url });
        this.land(tabId, { ...NO_PAGE, url: event.url });
        break;
      case 'requested':
        if (current && !current.entry.effects.loaded && !current.entry.mutated) current.entry.url ||= event.url;
        break;
      case 'loaded':
        if (current) current.entry.effects.loaded = true;
        this.land(tabId, { ...NO_PAGE, url: event.url });
        break;
      case 'state':
        this.addState(event, cause);
        break;
      case 'wrote':
        // A new document's own requests follow any navigation.
        if (cause && !cause.effects.loaded) cause.mutated = cause.effects.wrote = true;
        break;
      case 'rejected':
        if (cause?.mutated && !cause.effects.loaded) cause.effects.rejectedWith = event.status;
        break;
      case 'download':
        this.addDownload(tabId, cause);
        break;
      case 'opened':
        this.tabOf(tabId).openerId = event.openerId;
        this.currentIn(event.openerId)?.entry.effects.opened.push({ pageId: pageIdOf(tabId), url: '' });
        break;
      case 'closed':
        this.close(tabId, at);
        break;
    }
  }

  offersSignIn(tabId: number): boolean {
    return this.tabOf(tabId).offersSignIn;
  }

  private addAction(action: Action & RecordedEvent): void {
    const { tabId, at, type, gesture, control, value, note } = action;
    const { url } = this.tabOf(tabId).page;
    const previous = this.drafts.at(-1);
    if (note !== 'sign_in' && !siteCovers(this.site, url) && this.beganAtSignInProvider()) {
      this.site = siteOf(url) ?? this.site;
      this.drafts = [];
      this.push(tabId, at, { type: 'navigate', url });
    }
    const isElsewhere = !siteCovers(this.site, url);
    if (note === 'sign_in' || (isElsewhere && previous && leadsToSignIn(previous))) {
      this.addSignIn(tabId, at);
    } else if (isElsewhere) {
      this.push(tabId, at, { type: 'other' }).elsewhere = siteOf(url) ?? 'another page';
    } else if (note === 'secret' || (!note && CAPTCHA.test(`${control?.traits.id} ${control?.traits.field}`))) {
      this.addSecret(action);
    } else {
      this.dropReplacedBy(action);
      const draft = this.push(tabId, at, { type, gesture, control, value });
      draft.note = note;
      draft.entry.effects.changed = note !== 'plain';
      draft.effectsUntil = action.until + EFFECT_WINDOW_MS;
    }
  }

  /** The person may press Teach a task after the site has sent them to its sign-in provider. */
  private beganAtSignInProvider(): boolean {
    const [start, signIn, more] = this.drafts;
    return start?.entry.landing.needsPerson !== undefined && signIn?.note === 'sign_in' && !more;
  }

  /** All the actions of one sign-in are one step, also those at a provider and in its pop-up. */
  private addSignIn(tabId: number, at: number): void {
    while (this.drafts.at(-1)?.elsewhere && this.drafts.at(-1)?.entry.type === 'other') this.drafts.pop();
    const previous = this.drafts.at(-1);
    if (previous?.note === 'sign_in') previous.endsIn = tabId;
    else this.push(tabId, at, { type: 'handoff', value: SIGN_IN }).note = 'sign_in';
  }

  /** Secret fields that follow one another are one step. */
  private addSecret({ tabId, at, control }: Action & RecordedEvent): void {
    while (this.drafts.at(-1)?.note === 'focus') this.drafts.pop();
    const label = control?.traits.name ? `“${control.traits.name}”` : 'the secret field';
    const previous = this.drafts.at(-1);
    if (previous?.note !== 'secret' || previous.entry.effects.loaded)
      this.push(tabId, at, { type: 'handoff', value: `Fill in ${label}` }).note = 'secret';
    else if (!previous.entry.value.includes(label)) previous.entry.value += `, ${label}`;
  }

  /** A corrected value replaces the first, and a double click or a file choice replaces the clicks that it began with. */
  private dropReplacedBy({ type, gesture, control, tabId }: Action & RecordedEvent): void {
    const isReplaced = (draft: Draft | undefined, wanted: Entry['type']) =>
      draft?.entry.type === wanted && draft.endsIn === tabId && isSameControl(draft.entry.control, control);
    if (type === 'fill') {
      const isEdit = ({ entry, note }: Draft) => (entry.type === 'fill' || note === 'focus') && !entry.effects.loaded;
      const start = this.drafts.findLastIndex((draft) => !isEdit(draft));
      this.drafts = this.drafts.filter((draft, index) => index <= start || !isReplaced(draft, 'fill'));
    }
    const clicks = gesture === 'double_click' ? 2 : gesture === 'upload' ? 1 : 0;
    for (let count = 0; count < clicks && isReplaced(this.drafts.at(-1), 'click'); count++) this.drafts.pop();
  }

  private addState({ tabId, frameId, page, messages, changed }: DocumentState & RecordedEvent, cause?: Step['entry']) {
    const tab = this.tabOf(tabId);
    cause?.effects.messages.push(...newMessages(tab.messagesByFrame.get(frameId) ?? [], messages));
    tab.messagesByFrame.set(frameId, messages);
    if (cause && changed) cause.effects.changed = true;
    if (!page) return;
    tab.offersSignIn = page.offersSignIn;
    this.land(tabId, { url: page.url, title: page.title, status: page.status, readable: true, needsPerson: page.wall });
  }

  /** A link with `target=_blank` may open a tab only for its download. */
  private addDownload(tabId: number, cause: Step['entry'] | undefined): void {
    const opener = this.tabOf(tabId).page.url === '' ? this.openerOf(tabId)?.entry : undefined;
    if (opener) opener.effects.opened = [];
    const effects = (opener ?? cause)?.effects;
    if (effects) effects.downloads = [{ downloadId: '', name: '' }];
  }

  /** A tab that goes right after an action in it has closed itself. One that the person closes later changes nothing. */
  private close(tabId: number, at: number): void {
    const { openerId } = this.tabOf(tabId);
    const last = this.drafts.at(-1);
    if (openerId === undefined || last?.endsIn !== tabId) return;
    if (last.note === 'sign_in') last.entry.pageId = pageIdOf(openerId);
    else if (last.entry.type !== 'fill' && at - last.entry.at < PROMPT_MS) last.entry.effects.closed = true;
    else return;
    last.endsIn = openerId;
    last.entry.landing = this.tabOf(openerId).page;
  }

  private push(tabId: number, at: number, fields: Partial<Entry> & Pick<Entry, 'type'>): Draft {
    const { page } = this.tabOf(tabId);
    const effects = { ...noEffects(), changed: true, loaded: fields.type === 'navigate' || fields.type === 'return' };
    const common = { at: Math.round(at), asked: '', value: '', url: '', from: page.url, landing: page, mutated: false };
    const entry = { ...common, ...fields, pageId: pageIdOf(tabId), effects };
    const draft = { entry, endsIn: tabId, effectsUntil: at + EFFECT_WINDOW_MS };
    this.drafts.push(draft);
    return draft;
  }

  private land(tabId: number, page: PageInfo): void {
    this.tabOf(tabId).page = page;
    const current = this.currentIn(tabId);
    if (!current) {
      const opener = this.openerOf(tabId);
      if (opener) opener.openedPage = page;
      return;
    }
    current.entry.landing = page;
    if (page.url !== current.entry.from) current.entry.effects.changed = true;
  }

  /** What follows a click into a field is the effect of the step before it: leaving a field may save it. */
  private currentIn(tabId: number): Draft | undefined {
    return this.drafts.findLast(({ endsIn, note }) => endsIn === tabId && note !== 'focus');
  }

  private openerOf(tabId: number): Draft | undefined {
    return this.drafts.findLast(({ entry }) => entry.effects.opened.some(({ pageId }) => pageId === pageIdOf(tabId)));
  }

  private tabOf(tabId: number): Tab {
    const tab = this.tabs.get(tabId) ?? { page: NO_PAGE, offersSignIn: false, messagesByFrame: new Map() };
    this.tabs.set(tabId, tab);
    return tab;
  }
}

function leadsToSignIn({ note, entry }: Draft): boolean {
  return note === 'sign_in' || (entry.type === 'click' && SIGN_IN_WORDS.test(entry.control?.traits.name ?? ''));
}

function pageIdOf(tabId: number): string {
  return `tab-${tabId}`;
}
