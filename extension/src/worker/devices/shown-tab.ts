import type { Size } from '../../protocol/device-messages';
import { fitTo, type ScreencastQuality, startScreencast } from '../driver/screencast';
import type { DeviceTab } from './device-tab';
import { PageInputs } from './page-inputs';
import type { Layout } from './pointer';
import { callDocuments } from './scripts';

interface Viewer {
  /** Whether the person still has the page on this device. */
  mayUse(): boolean;
  onPicture(picture: string, isFirst: boolean): void;
  onStreamStopped(): void;
}

/** The one tab that a view shows, with its screencast. */
export class ShownTab {
  readonly inputs: PageInputs;
  readonly layout: Layout = { size: { width: 0, height: 0, density: 1 }, pageScale: 1, zoom: 1 };
  #stream?: { settings: string; origin: string; stop: AbortController; hasPicture: boolean };
  #isClosed = false;

  constructor(
    readonly target: DeviceTab,
    private readonly viewer: Viewer,
  ) {
    this.inputs = new PageInputs(target, this.layout, () => !this.#isClosed && viewer.mayUse());
  }

  /** Whether the device may see the tab at this moment. */
  get isVisible(): boolean {
    return !this.#isClosed && !this.target.obstacle && this.viewer.mayUse();
  }

  /** Whether the page has the device's size. It has its own again for a moment whenever Chrome detaches. */
  get isLaidOut(): boolean {
    return this.#stream?.hasPicture === true && this.target.tab.isAttached;
  }

  /** Starts, restarts or stops the screencast, so that it fits the tab, the device's size and the link's quality. */
  updateStream(size: Size | undefined, quality: ScreencastQuality): void {
    const { tab, readyAttachment, origin } = this.target;
    const canStream = size !== undefined && readyAttachment !== undefined && this.isVisible;
    const settings = canStream ? JSON.stringify([size, quality, readyAttachment, origin]) : undefined;
    // A page with a dialog would take each new size only afterwards, just as the person taps again.
    if (settings === this.#stream?.settings || (canStream && this.#stream && tab.dialog)) return;
    this.#stream?.stop.abort();
    // A frame that waits to be sent must not follow the next origin.
    if (settings === undefined || origin !== this.#stream?.origin) this.viewer.onStreamStopped();
    this.#stream = undefined;
    if (!size || settings === undefined) return;

    const stream = { settings, origin, stop: new AbortController(), hasPicture: false };
    this.#stream = stream;
    const onPicture = (picture: string, pageScale: number) => {
      if (!this.isVisible) return;
      const isFirst = !stream.hasPicture;
      stream.hasPicture = true;
      Object.assign(this.layout, { size, pageScale });
      this.viewer.onPicture(picture, isFirst);
    };
    const isResized = JSON.stringify(size) !== JSON.stringify(this.layout.size);
    fitTo(tab, size)
      .then(() => {
        if (isResized) void callDocuments(tab, 'reveal');
        return startScreencast(tab, size, quality, stream.stop.signal, onPicture);
      })
      .catch(() => {}); // The debugger has left the tab, which restarts the stream if it returns.
  }

  close(): void {
    this.inputs.releasePointer().catch(() => {});
    this.#stream?.stop.abort();
    this.#isClosed = true;
  }
}
