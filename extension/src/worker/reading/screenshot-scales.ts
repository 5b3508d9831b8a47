import { pageById } from '../state/pages';
import { awaitWrites, Stored } from '../state/stored';

/** How a page's latest picture of the viewport was taken. A click's x and y are in that picture's pixels. */
export interface ScreenshotScale {
  /** The picture's pixels for each CSS pixel. */
  scale: number;
  /** In CSS pixels, so it changes with the zoom too. */
  windowWidth: number;
}

const scales = new Stored<Record<string, ScreenshotScale>>('session', 'pictureScales', {});

export function screenshotScaleOf(pageId: string): ScreenshotScale | undefined {
  return scales.value[pageId];
}

export async function saveScreenshotScale(pageId: string, taken: ScreenshotScale): Promise<void> {
  const known = screenshotScaleOf(pageId);
  if (known?.scale === taken.scale && known.windowWidth === taken.windowWidth) return;
  const open = Object.entries(scales.value).filter(([id]) => pageById(id));
  scales.set({ ...Object.fromEntries(open), [pageId]: taken });
  await awaitWrites();
}
