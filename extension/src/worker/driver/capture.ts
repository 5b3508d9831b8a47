import type { ImageResult } from '../../protocol/wire';
import { CDP } from './cdp';
import type { Tab } from './tab';

/** A part of the document, in CSS pixels from its top left corner. */
export interface Clip {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type ImageFormat = 'jpeg' | 'png';

/** Takes a screenshot with `scale` pixels per CSS pixel, regardless of zoom and screen density. */
export async function capture(
  tab: Tab,
  clip: Clip | undefined,
  scale: number,
  format: ImageFormat = 'jpeg',
): Promise<ImageResult> {
  const { cssVisualViewport: viewport, visualViewport: device } = await tab[CDP].send('Page.getLayoutMetrics');
  const area = clip ?? {
    x: viewport.pageX,
    y: viewport.pageY,
    width: viewport.clientWidth,
    height: viewport.clientHeight,
  };
  const isBeyondViewport =
    area.x < viewport.pageX - 1 ||
    area.y < viewport.pageY - 1 ||
    area.x + area.width > viewport.pageX + viewport.clientWidth + 1 ||
    area.y + area.height > viewport.pageY + viewport.clientHeight + 1;
  // A clip is measured in pixels of the unzoomed page.
  const zoom = viewport.zoom ?? 1;
  const { data } = await tab[CDP].send('Page.captureScreenshot', {
    ...(format === 'jpeg' ? { format, quality: 80 } : { format, optimizeForSpeed: true }),
    captureBeyondViewport: isBeyondViewport,
    clip: {
      x: area.x * zoom,
      y: area.y * zoom,
      width: area.width * zoom,
      height: area.height * zoom,
      scale: (scale * viewport.clientWidth) / device.clientWidth,
    },
  });
  return { mediaType: `image/${format}`, base64: data };
}
