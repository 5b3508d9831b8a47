import { askBeforeLeaving } from '../../page/main-world/before-unload';
import { postponeNewTabs } from '../../page/main-world/new-tabs';
import { interceptOpeners } from '../../page/main-world/openers';
import { PROMPT_ANSWERS_SOURCE } from '../../page/main-world/prompt-answers';
import { guardPrompts } from '../../page/main-world/prompt-guard';
import { reportUncaughtErrors } from '../../page/main-world/uncaught-errors';
import { createWindowProxies } from '../../page/main-world/window-proxies';
import { sendGuardOrder } from '../../page/serialized/prompt-guard';
import type { GuardOrder, GuardReport, TabOrder, TabOutcome, TabRequest } from '../../protocol/prompt-guard';
import { Stored } from '../state/stored';
import type { Cdp, TabEvent } from './cdp';
import { LEAVE_QUESTION } from './dialogs';

/** In the active tab, prompts this long after the agent's last call are left to the person. */
const DISABLE_DELAY_MS = 5000;
/** How long a page may take to tell whether a request for a permission has led to a prompt. */
const PERMISSION_TIMEOUT_MS = 1000;
const MAX_REPORTS = 50;
/** No page listens for this key. */
export const SIGNAL_KEY = 'F24';

/** Stored, so that a new worker can reach the guards that an earlier one left in pages. */
const storedKey = new Stored<string>('session', 'promptGuardKey', '');

export function guardKey(): string {
  if (!storedKey.value) storedKey.set(crypto.randomUUID());
  return storedKey.value;
}

/** Starts each console message in which a document reports an uncaught error. */
export const uncaughtErrorPrefix = () => `uncaught:${guardKey()}:`;

/** Pages give these names to variables of their own. `webkitURL` is still Chrome's in a page that has already run. */
const NATIVES = 'webkitURL: URL, navigation, origin, performance, CSS, Document, Element, Event, Node, Window';

function guardSource(isForDevice: boolean): string {
  const order: GuardOrder = 'for device';
  return `{
    const { ${NATIVES} } = window;
    (${guardPrompts})(${JSON.stringify(guardKey())}, (guard) => {
      const tabs = (${postponeNewTabs})(guard, (${createWindowProxies})(guard), ${JSON.stringify(SIGNAL_KEY)});
      (${interceptOpeners})(guard, tabs);
      (${askBeforeLeaving})(guard, tabs, ${JSON.stringify(LEAVE_QUESTION)});
      (${reportUncaughtErrors})(${JSON.stringify(uncaughtErrorPrefix())});
    });
    if (${isForDevice}) (${sendGuardOrder})(${JSON.stringify(guardKey())}, '${order}');
  }`;
}

type PermissionReport = Extract<GuardReport, { kind: 'permission' }>;

/** Keeps `guardPrompts` in every document of a tab while an agent or a device uses it, and collects its reports. */
export class PromptGuard {
  /** By session. The top document's is undefined. */
  readonly #scripts = new Map<string | undefined, Promise<string | undefined>>();
  readonly #permissions = new Map<string, PermissionReport>();
  readonly #tabRequests = new Map<string, (outcome: TabOutcome) => void>();
  #unreported: GuardReport[] = [];
  #isWanted = false;
  #since = 0;
  #users = 0;
  #disableTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly cdp: Cdp,
    private readonly isForDevice: boolean,
    private readonly onTabRequest: (request: TabRequest, outcome: Promise<TabOutcome>) => void,
  ) {}

  /** Guards the tab until `signal` aborts, and after that for as long as the person does not use it. */
  enableDuring(signal: AbortSignal): void {
    this.#users++;
    this.#isWanted = true;
    clearTimeout(this.#disableTimer);
    signal.addEventListener('abort', () => {
      this.#users--;
      this.disableSoon();
    });
  }

  /** Puts the guard into the sessions that lack it. */
  async ensure(): Promise<void> {
    if (!this.#isWanted) return;
    if (this.#scripts.size === 0) this.#since = Date.now();
    for (const sessionId of [undefined, ...this.cdp.frameSessions]) {
      if (!this.#scripts.has(sessionId)) this.#scripts.set(sessionId, this.#install(sessionId));
    }
    await this.#scripts.get(undefined);
  }

  /** Disables the guard if the tab is still active after a delay. A new tab can be active for just an instant. */
  disableSoon(): void {
    clearTimeout(this.#disableTimer);
    this.#disableTimer = setTimeout(async () => {
      const state = await chrome.tabs.get(this.cdp.tabId).catch(() => undefined);
      if (state?.active && this.#users === 0 && !this.cdp.ended.aborted) this.#disable();
    }, DISABLE_DELAY_MS);
  }

  /** Chrome has dropped the scripts with the debugger. */
  forget(): void {
    this.#scripts.clear();
  }

  /** False once the person has used the tab, until the agent's next call. */
  get isOn(): boolean {
    return this.#isWanted;
  }

  takeUnreported(): GuardReport[] {
    return this.#unreported.splice(0);
  }

  /** Reports a pop-up's print requests as this tab's own. */
  adoptPrinting(popup: PromptGuard): void {
    this.#unreported.push(...popup.#unreported.filter(({ kind }) => kind === 'print'));
  }

  get pendingPermissions(): PermissionReport[] {
    return [...this.#permissions.values()].filter(({ state }) => state === 'pending');
  }

  /** The time until which to wait to learn whether a permission request shows a prompt. */
  undecidedUntil(): number {
    const asked = [...this.#permissions.values()].filter(({ state }) => state === 'asked');
    return Math.max(0, ...asked.map(({ at }) => at + PERMISSION_TIMEOUT_MS - Date.now() + performance.now()));
  }

  receive({ method, params, sessionId }: TabEvent): void {
    if (method === 'Console.messageAdded') this.#handleReport(params.message.text);
    if (method === 'Target.detachedFromTarget') this.#scripts.delete(params.sessionId);
    if (method !== 'Page.frameNavigated' || sessionId || params.frame.parentId) return;
    this.#permissions.clear();
    if (params.type !== 'BackForwardCacheRestore' || !this.#isWanted) return;
    this.#removeScripts();
    void this.ensure();
  }

  #handleReport(message: string): void {
    if (!message.startsWith(guardKey())) return;
    const report: GuardReport = JSON.parse(message.slice(guardKey().length));
    // Chrome repeats a document's earlier messages to each new debugger.
    if (report.at < this.#since) return;
    if (report.kind === 'person') this.#disable();
    else if (report.kind === 'tab') {
      this.onTabRequest(report, new Promise((resolve) => this.#tabRequests.set(report.id, resolve)));
    } else if (report.kind === 'tab_over') {
      this.#tabRequests.get(report.id)?.(report.outcome);
      this.#tabRequests.delete(report.id);
    } else if (report.kind !== 'permission') this.#unreported = [...this.#unreported.slice(-MAX_REPORTS), report];
    else if (report.state === 'over') this.#permissions.delete(report.id);
    else if (this.#permissions.has(report.id) || this.#permissions.size < MAX_REPORTS) {
      this.#permissions.set(report.id, report);
    }
  }

  // Unlike a binding, the console needs no Runtime.enable, which pages can detect.
  async #install(sessionId: string | undefined): Promise<string | undefined> {
    // A prompt() that the agent has caused can still be open when the person gets the page.
    const script = { source: `${guardSource(this.isForDevice)}; ${PROMPT_ANSWERS_SOURCE}`, runImmediately: true };
    const added = this.cdp.send('Page.addScriptToEvaluateOnNewDocument', script, sessionId).catch(() => undefined);
    this.cdp.send('Console.enable', undefined, sessionId).catch(() => {});
    return (await added)?.identifier;
  }

  #disable(): void {
    if (!this.#isWanted) return;
    this.#isWanted = false;
    this.#removeScripts();
    switchGuardsOff(this.cdp.tabId);
  }

  #removeScripts(): void {
    for (const [sessionId, added] of this.#scripts) {
      const remove = (identifier = '') =>
        this.cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }, sessionId);
      added.then(remove).catch(() => {});
    }
    this.#scripts.clear();
  }
}

/** Sends a TabOrder to the guards in a tab's documents. Never resolves if a frame is stuck. */
export async function orderTabs(tabId: number, order: TabOrder, allFrames = true): Promise<void> {
  const args: [string, string] = [`${guardKey()}:tabs`, JSON.stringify(order)];
  await chrome.scripting
    .executeScript({ target: { tabId, allFrames }, func: sendGuardOrder, args, injectImmediately: true })
    .catch(() => {}); // The tab has closed.
}

/** Gives printing and the clipboard back to the documents of a tab. It needs no debugger. */
export function switchGuardsOff(tabId: number): void {
  const args: [string, GuardOrder] = [guardKey(), 'off'];
  chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: sendGuardOrder, args, injectImmediately: true })
    .catch(() => {});
}
