import type { Placement } from '../../protocol/banner-placement';
import { matchesSelector } from '../dom';
import { flatAncestors, shadowRootOf } from '../reading/flat-tree';
import type { BannerHost } from './shared-host';
import { bannerStyle } from './style';

/** A timer, not an observer: with a page that undoes each repair at once, an observer would freeze the tab. */
const REPAIR_INTERVAL_MS = 200;

/**
 * Keeps the extension's banner frame on top of a page, even if the page removes or covers it. The frame is in a closed
 * shadow root, so the page can neither access it nor read the messages sent to it.
 */
export class PageBanner implements BannerHost {
  readonly element = document.createElement('baton-banner');
  private readonly frame = document.createElement('iframe');
  private readonly sheet = new CSSStyleSheet();
  private placement: Exclude<Placement, 'gone'> | undefined;
  private repairTimer: ReturnType<typeof setInterval> | undefined;
  private key = '';
  private hideCount = 0;

  constructor() {
    Object.assign(this.frame, { src: chrome.runtime.getURL('banner.html'), ariaLabel: 'Baton', popover: 'manual' });
    const root = this.element.attachShadow({ mode: 'closed' });
    root.adoptedStyleSheets = [this.sheet];
    root.append(this.frame);
  }

  show(key: string): void {
    if (key !== this.key) this.remove();
    this.key = key;
    this.repairTimer ??= setInterval(() => this.stayOnTop(), REPAIR_INTERVAL_MS);
    this.restyle();
    this.stayOnTop();
  }

  hide(): () => void {
    this.hideCount++;
    this.frame.blur();
    this.restyle();
    return () => {
      this.hideCount--;
      this.restyle();
    };
  }

  private remove(): void {
    clearInterval(this.repairTimer);
    this.repairTimer = undefined;
    this.placement = undefined;
    this.element.remove();
  }

  /** Called at each insertion, since `document.open` removes every listener. Adding a listener twice does nothing. */
  private listen(): void {
    this.frame.addEventListener('load', this);
    addEventListener('toggle', this, true);
    visualViewport?.addEventListener('resize', this);
  }

  handleEvent({ type, target }: Event): void {
    if (type === 'load') this.connectToFrame();
    else if (type === 'resize') this.restyle();
    // A page's popover may have `pointer-events: none`, so that hit testing would not detect it.
    else if (target instanceof HTMLElement && target.popover) this.raise();
  }

  private connectToFrame(): void {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Placement>) => {
      if (data === 'gone') return this.remove();
      this.placement = data;
      this.restyle();
    };
    this.frame.contentWindow?.postMessage(this.key, chrome.runtime.getURL(''), [port2]);
  }

  private restyle(): void {
    this.sheet.replaceSync(bannerStyle(this.placement, this.hideCount > 0));
  }

  private stayOnTop(): void {
    // The extension was reloaded or removed, and this content script has lost its connection.
    if (!chrome.runtime?.id) {
      this.remove();
      return;
    }
    if (!document.documentElement) return;
    if (this.element.inert) this.element.inert = false;
    // Pages mark everything beside their own dialogs as hidden from screen readers.
    this.element.removeAttribute('aria-hidden');
    if (!this.frame.checkVisibility() || !this.frame.matches(':popover-open')) this.moveInto(document.documentElement);
    if (!this.placement || this.placement.isHidden || this.hideCount > 0 || document.hidden) return;

    const cover = this.findCoveringElement();
    // A modal dialog makes everything outside it inert, the top layer included.
    if (cover)
      this.moveInto(flatAncestors(cover).find((each) => matchesSelector(each, ':modal')) ?? document.documentElement);
  }

  /** A page element that covers a part of the frame, found by hit testing. */
  private findCoveringElement(): Element | undefined {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const shares = [0.15, 0.5, 0.85];
    return shares
      .flatMap((across) => shares.map((down) => elementAt(left + width * across, top + height * down)))
      .find((element) => element && element !== this.element);
  }

  private moveInto(parent: Element): void {
    if (!this.element.isConnected) {
      this.placement = undefined;
      this.restyle();
      this.listen();
      parent.append(this.element);
    } else if (this.element.parentNode !== parent) {
      // Unlike append, this does not reload the frame.
      parent.moveBefore(this.element, null);
    }
    this.raise();
  }

  /** The top layer is stacked in order of insertion, so reopening the popover puts the frame on top. */
  private raise(): void {
    if (!this.frame.isConnected) return;
    this.frame.togglePopover(false);
    this.frame.togglePopover(true);
  }
}

function elementAt(x: number, y: number): Element | undefined {
  let element = document.elementFromPoint(x, y) ?? undefined;
  while (element) {
    const inner = shadowRootOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}
