import type { Bytes } from '../../common/devices/bytes';
import type { Channel } from '../../common/devices/channel';
import { withTimeout } from '../../common/timeout';
import type { FromDevice, PageStatus, Size, ToDevice } from '../../protocol/device-messages';
import { captureSharp, restoreSize } from '../driver/screencast';
import { type DeviceSession, recordEdit, updateSession } from '../state/device-sessions';
import { pageById, pageOfTab } from '../state/pages';
import { isFrontTab, putOtherTabInFront } from '../windows/focus';
import type { DeviceTab } from './device-tab';
import { deviceTabsOf } from './device-tabs';
import { FieldReports } from './field-reports';
import { InputQueue } from './input-queue';
import { PictureFlow } from './picture-flow';
import { callDocuments } from './scripts';
import { ShownTab } from './shown-tab';
import { handoffDrivenBy } from './status';

/** How long Done waits for the page to take its own size again. */
const RESTORE_TIMEOUT_MS = 1000;

/** A handoff's page on one channel of its device: pictures and fields go out, and inputs come in. */
export class View {
  readonly #lifetime = new AbortController();
  readonly #pictures: PictureFlow;
  readonly #fields: FieldReports;
  readonly #inputs: InputQueue;
  #tabs: DeviceTab[] = [];
  #shown?: ShownTab;
  #size?: Size;

  constructor(
    private readonly session: DeviceSession,
    private readonly channel: Channel<ToDevice>,
    private readonly onStatusChanged: () => void,
  ) {
    this.#pictures = new PictureFlow({
      send: (message, bytes) => {
        channel.send(message, bytes);
        if (message.isLast) void this.#fields.refresh();
      },
      captureSharp: async () => {
        const shown = this.#shown;
        const picture = shown?.isVisible && shown.isLaidOut ? await captureSharp(shown.target.tab) : undefined;
        return shown?.isVisible ? picture : undefined;
      },
      onQualityChanged: () => this.#updateStream(),
    });
    this.#fields = new FieldReports({
      shown: () => this.#shown,
      applied: () => this.#inputs.applied,
      send: (fields, applied) => channel.send({ type: 'fields', fields, applied }),
    });
    this.#inputs = new InputQueue({
      send: (message) => channel.send(message),
      beforeInput: () => this.#pictures.onInput(),
      afterChange: () => void this.#fields.refresh(),
      onEdited: (number) => recordEdit(session, number),
    });
  }

  /** Follows the handoff's tabs: a pop-up is shown as it opens, and the tab before it when it closes. */
  refresh(size: Size | undefined): void {
    const handoff = handoffDrivenBy(this.session);
    if (!handoff || this.#lifetime.signal.aborted) return;
    const tabs = deviceTabsOf(handoff);
    for (const added of tabs.filter((each) => !this.#tabs.includes(each))) {
      added.changed.listen(this.#lifetime.signal, () => this.#onTabChanged(added));
    }
    this.#tabs = tabs;
    this.#size = size;
    this.#show(this.#choose(tabs, pageById(handoff.pageId)?.tabId));
  }

  /** The session stores the choice, so that a view that resumes shows the same tab. */
  #choose(tabs: DeviceTab[], handedOverTabId: number | undefined): DeviceTab | undefined {
    const { knownTabIds = [], shownTabId } = this.session;
    // Of the tabs that the agent opened earlier, only a sign-in pop-up is likely to be the one that is meant.
    const candidates = tabs.filter(({ tab }) => {
      const page = pageOfTab(tab.id);
      return !page || page.isPopup || tab.id === handedOverTabId;
    });
    const chosen =
      candidates.findLast(({ tab }) => !knownTabIds.includes(tab.id)) ??
      tabs.find(({ tab }) => tab.id === shownTabId) ??
      candidates.at(-1);
    const tabIds = tabs.map(({ tab }) => tab.id);
    if (chosen?.tab.id !== shownTabId || String(tabIds) !== String(knownTabIds))
      updateSession(this.session, { knownTabIds: tabIds, shownTabId: chosen?.tab.id });
    return chosen;
  }

  status(): PageStatus | undefined {
    const target = this.#shown?.target;
    if (!target) return undefined;
    return {
      origin: target.origin,
      isLoading: target.tab.loads.destination !== undefined,
      obstacle: target.obstacle,
      isInFront: isFrontTab(target.tab.id),
      tabs: this.#tabs.map((each) => ({
        tabId: each.tab.id,
        isShown: each === target,
        canClose: !pageOfTab(each.tab.id),
      })),
      // A dialog in an opener can block its pop-up too.
      prompt: [target, ...this.#tabs].map(({ prompts }) => prompts.current).find(Boolean),
    };
  }

  handle(message: FromDevice, payload: Bytes): Promise<unknown> | undefined {
    const named = this.#tabs.find(({ tab }) => 'tabId' in message && tab.id === message.tabId);
    switch (message.type) {
      case 'received':
        return void this.#pictures.acknowledge();
      case 'input':
        return void this.#inputs.add(message.number, message.input, this.#shown);
      case 'failure_seen':
        return void this.#inputs.resume();
      case 'file_part':
        this.#inputs.addFilePart(payload, message.isFirst);
        return void this.channel.send({ type: 'pong' });
      case 'answer_prompt':
        this.#pictures.onInput();
        return Promise.all(
          this.#tabs.map(({ prompts }) => prompts.answer(message.promptId, message.accept, message.values)),
        );
      case 'show_tab':
        return void (named && updateSession(this.session, { shownTabId: named.tab.id }));
      case 'close_tab':
        return named && !pageOfTab(named.tab.id) ? chrome.tabs.remove(named.tab.id) : undefined;
      case 'hide_on_computer':
        return this.#shown && putOtherTabInFront(this.#shown.target.tab.id);
      default:
        return undefined;
    }
  }

  /** Resolves once the inputs so far have been applied or dropped. */
  get inputsIdle(): Promise<unknown> {
    return this.#inputs.idle;
  }

  /** Closes the view, and gives the pages their own size back. */
  async finish(): Promise<void> {
    this.close();
    await withTimeout(
      Promise.allSettled(this.#tabs.flatMap(({ tab }) => [callDocuments(tab, 'leaveField'), restoreSize(tab)])),
      RESTORE_TIMEOUT_MS,
    );
  }

  close(): void {
    this.#leaveTab();
    this.#lifetime.abort();
  }

  #show(target: DeviceTab | undefined): void {
    if (target !== this.#shown?.target) {
      this.#leaveTab();
      this.#shown =
        target &&
        new ShownTab(target, {
          mayUse: () => handoffDrivenBy(this.session) !== undefined,
          onPicture: (picture, isFirst) => {
            this.#pictures.offer(picture);
            if (isFirst) void this.#fields.refresh();
          },
          onStreamStopped: () => {
            this.#pictures.clear();
            void this.#fields.refresh();
          },
        });
    }
    this.#updateStream();
    this.onStatusChanged();
  }

  #leaveTab(): void {
    this.#shown?.close();
    this.#shown = undefined;
    this.#pictures.clear();
  }

  #onTabChanged(changed: DeviceTab): void {
    for (const notice of changed.takeNotices()) this.channel.send({ type: 'notice', notice });
    this.#updateStream();
    this.onStatusChanged();
  }

  #updateStream(): void {
    this.#shown?.updateStream(this.#size, this.#pictures.quality);
  }
}
