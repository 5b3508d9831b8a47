import { webUrl } from '../../common/site';
import type { Notice, PageStatus } from '../../protocol/device-messages';
import { interstitialIn } from '../driver/interstitials';
import { goToUrl } from '../driver/navigation';
import { chromeEvents, Subscriptions } from '../driver/subscriptions';
import type { Tab } from '../driver/tab';
import { isRelayUrl } from '../state/workspace';
import { ComputerLock } from './computer-lock';
import { Prompts } from './prompts';

const NOTICES: Record<string, Notice | undefined> = {
  passkey: 'passkey',
  camera: 'camera',
  print: 'print',
  copy: 'copy',
};

/** A tab that a device may use, for as long as the device has the handoff, whether or not it is connected. */
export class DeviceTab {
  readonly changed = new Subscriptions<[]>();
  readonly prompts: Prompts;
  readonly lock: ComputerLock;
  /** The attachment that is ready for pictures and input, by its `attachCount`. */
  readyAttachment?: number;
  #isAttachRefused = false;
  #preparing?: Promise<void>;
  #hasRepeatedLogin = false;
  #hadPermissionPrompt = false;

  constructor(readonly tab: Tab) {
    this.prompts = new Prompts(tab, this.changed.emit);
    this.lock = new ComputerLock(tab);
    tab.prompts.enableDuring(tab.ended);
    tab.onChange(tab.ended, () => {
      // Another extension's frame makes Chrome detach.
      if (!tab.isAttached && !this.#isAttachRefused) void this.prepare();
      this.changed.emit();
    });
    chromeEvents.committed.listen(tab.ended, ({ tabId, frameId, documentId }) => {
      if (tabId !== tab.id) return;
      this.lock.applyTo(documentId);
      // A debugger that attaches during a navigation may not be told of its commit.
      if (frameId === 0)
        void this.prepare()
          .then(() => tab.readTopFrame())
          .then(this.changed.emit);
    });
    chromeEvents.loadFailed.listen(tab.ended, ({ tabId, frameId }) => {
      if (tabId === tab.id && frameId === 0) void this.#repeatLoginPrompt();
    });
    void this.#repeatLoginPrompt();
  }

  get isReady(): boolean {
    return this.tab.isAttached && this.readyAttachment === this.tab.attachCount;
  }

  /** The origin of the top document, or of the address that failed to load. */
  get origin(): string {
    if (this.#isAttachRefused) return '';
    return URL.parse(this.#url)?.origin.replace(/^null$/, '') ?? '';
  }

  /** Checked before each picture and input, with no await in between. */
  get obstacle(): PageStatus['obstacle'] {
    const url = this.#url.replace(/^blob:/, '');
    if (this.#isAttachRefused) return 'no_debugger';
    if (this.tab.crashed) return 'crashed';
    if (this.tab.loads.showsCertificateWarning) return 'certificate';
    const isSite = webUrl(url) !== undefined && !isRelayUrl(url);
    return isSite || url === 'about:blank' || url === '' ? undefined : 'not_a_site';
  }

  /** What the page has asked for since the last call, and cannot have from a device. */
  takeNotices(): Notice[] {
    const notices = this.tab.prompts.takeUnreported().flatMap(({ kind }) => NOTICES[kind] ?? []);
    const hasPermissionPrompt = this.tab.prompts.pendingPermissions.length > 0;
    if (hasPermissionPrompt && !this.#hadPermissionPrompt) notices.push('permission');
    this.#hadPermissionPrompt = hasPermissionPrompt;
    return notices;
  }

  /** Attaches the debugger, unless that is under way. Never resolves while the page is frozen or shows a dialog. */
  prepare(): Promise<void> {
    if (this.isReady) return Promise.resolve();
    this.#preparing ??= this.#attach().finally(() => {
      this.#preparing = undefined;
      this.changed.emit();
    });
    return this.#preparing;
  }

  async #attach(): Promise<void> {
    const { tab } = this;
    this.readyAttachment = undefined;
    try {
      do {
        await tab.attach();
        this.#isAttachRefused = false;
        this.changed.emit();
        await tab.ensureReady();
      } while (!tab.isAttached);
      this.readyAttachment = tab.attachCount;
    } catch {
      this.#isAttachRefused = true;
    }
  }

  get #url(): string {
    const { loads, dialog } = this.tab;
    // A page that showed its dialog before this Tab began cannot be asked for its address.
    return loads.failure?.url ?? loads.topUrl ?? dialog?.topUrl ?? '';
  }

  /**
   * A login prompt for a request from before the debugger attached is on the computer. Asking for the page again
   * raises one for the device.
   */
  async #repeatLoginPrompt(): Promise<void> {
    await this.prepare();
    const frame = await chrome.webNavigation.getFrame({ tabId: this.tab.id, frameId: 0 }).catch(() => null);
    if (!frame || interstitialIn(frame.documentId) !== 'login' || this.#hasRepeatedLogin) return;
    this.#hasRepeatedLogin = true;
    await goToUrl(this.tab, frame.url).catch(() => {});
  }
}
