import { jpegSize } from '../../common/jpeg-size';
import type { Size } from '../../protocol/device-messages';
import { CDP } from './cdp';
import type { Tab } from './tab';

// Lays a tab out at a device's size, and takes its pictures. A picture is a JPEG in base64.

export interface ScreencastQuality {
  jpegQuality: number;
  /** Picture pixels for each of the device's CSS pixels. Chrome never gives more than 1. */
  scale: number;
}

const SHARP_JPEG_QUALITY = 45;

const captures = new WeakMap<Tab, Promise<unknown>>();

/** Lays the page out as a phone would: one without a viewport tag is drawn at desktop width and scaled down. */
export async function fitTo(tab: Tab, { width, height, density }: Size): Promise<void> {
  await captureOf(tab);
  await Promise.all([
    // A fading scroll bar would be twenty pictures.
    tab[CDP].send('Emulation.setScrollbarsHidden', { hidden: true }),
    tab[CDP].send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: density, mobile: true }),
  ]);
}

export async function restoreSize(tab: Tab): Promise<void> {
  await captureOf(tab);
  await tab[CDP].send('Emulation.clearDeviceMetricsOverride');
}

/**
 * Calls `onPicture` for each frame that the tab draws, until `signal` aborts. `pageScale` is the page's own scaling.
 */
export async function startScreencast(
  tab: Tab,
  size: Size,
  { jpegQuality, scale }: ScreencastQuality,
  signal: AbortSignal,
  onPicture: (base64: string, pageScale: number) => void,
): Promise<void> {
  const { width, height } = size;
  let isRefitting = false;
  const cdp = tab[CDP];
  const stop = () => cdp.send('Page.stopScreencast').catch(() => {});
  signal.throwIfAborted();
  // A background tab draws only for a screencast, so a sharp picture that is being taken would never finish.
  signal.addEventListener('abort', () => void (captureOf(tab)?.then(stop) ?? stop()));
  cdp.events.listen(signal, ({ method, params }) => {
    if (method !== 'Page.screencastFrame') return;
    // Chrome drops frames while one is unacknowledged, and the last of those would be the page at rest.
    cdp.send('Page.screencastFrameAck', { sessionId: params.sessionId }).catch(() => {});
    const { deviceWidth, deviceHeight, pageScaleFactor } = params.metadata;
    const hasSize = Math.abs(deviceWidth - width) <= 1 && Math.abs(deviceHeight - height) <= 1;
    if (hasSize && hasShape(params.data, size)) onPicture(params.data, pageScaleFactor);
    if (hasSize || captures.has(tab) || isRefitting) return;
    // Chrome gives a tab its window's size again when it comes to the front, or the window changes.
    isRefitting = true;
    void fitTo(tab, size)
      .catch(() => {})
      .finally(() => {
        isRefitting = false;
      });
  });
  // An attachment that was kept for its dialog may have an agent's screencast.
  void stop();
  const [maxWidth, maxHeight] = [Math.round(width * scale), Math.round(height * scale)];
  await cdp.send('Page.startScreencast', { format: 'jpeg', quality: jpegQuality, maxWidth, maxHeight });
}

/** Just after a change of size, a frame can have the new size in its metadata and the old page in its picture. */
function hasShape(picture: string, { width, height }: Size): boolean {
  const drawn = jpegSize(picture);
  // The sides of a small picture are rounded.
  return !drawn || Math.abs(drawn.height - (drawn.width * height) / width) <= 2 + (2 * height) / width;
}

/**
 * A picture at the device's own density. It takes several times as long as a frame, so it is for a page at rest.
 * It needs a running screencast. Resolves to nothing if it fails, or if another is being taken.
 */
export async function captureSharp(tab: Tab): Promise<string | undefined> {
  if (captures.has(tab)) return undefined;
  const options = { format: 'jpeg', quality: SHARP_JPEG_QUALITY } as const;
  const capture = tab[CDP].send('Page.captureScreenshot', options).catch(() => undefined);
  captures.set(
    tab,
    capture.finally(() => captures.delete(tab)),
  );
  return (await capture)?.data;
}

/**
 * The sharp picture that is being taken, if any. Chrome enlarges the page meanwhile, so the mouse would land elsewhere,
 * and it then puts back the size from before, so a new size would be lost.
 */
export function captureOf(tab: Tab): Promise<unknown> | undefined {
  return captures.get(tab);
}
