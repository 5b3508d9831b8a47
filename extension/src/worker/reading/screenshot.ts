import { intersection, isSmaller, outOfFrame } from '../../common/box';
import { CommandError } from '../../protocol/failure';
import type { Box, Covers } from '../../protocol/page-calls/reading';
import type { ImageResult, Screenshot } from '../../protocol/wire';
import { boundedWait } from '../documents/bounded-wait';
import { grantedDocuments, tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import type { PageDocument, Target } from '../documents/page-document';
import { topDocument } from '../documents/top';
import type { ImageFormat } from '../driver/capture';
import { screenshot as capture } from '../driver/debugger';
import { paintCovers } from './paint-covers';
import { retryOnNavigation, type Scope, scopeOf } from './scope';
import { parsePartCursor, partGoneError, partsOf, printPartCursor, scaleFor } from './screenshot-parts';
import { saveScreenshotScale } from './screenshot-scales';

/** Without `inParts`, a larger page is cropped, since it would be unreadable in one image. */
const MAX_SIZE = { width: 4000, height: 6000 };
const NOT_CLICKABLE = "browser_click's x and y do not apply to this picture: take them from one of the viewport.";
const CAPTURE_TIMEOUT_MS = 9000;

/**
 * Takes a screenshot with secrets concealed in two ways. They are hidden in the page, which works even if they move.
 * Their positions before and after the capture are painted over, which works whatever the page's styles are.
 */
export function screenshot(command: Screenshot, access: PageAccess): Promise<ImageResult> {
  return retryOnNavigation(async () => {
    const top = await topDocument(access);
    const cursor = command.cursor ? parsePartCursor(command.cursor, top.documentId) : undefined;
    const scope = await scopeOf(access, top, cursor ? cursor.ref : command.ref);
    const { target } = scope;
    const element = target && (await boxInPage(target));
    const isWhole = target !== undefined || command.fullPage || cursor !== undefined;
    const pane = isWhole ? await (target?.document ?? top).call('paneWithHiddenContent', target?.ref) : undefined;
    const index = cursor?.index ?? 0;
    const { image, boxes, before, area, scale, parts } = await captureCovered(access, scope, 'jpeg', (covers) => {
      const whole = areaOf(covers, isWhole, element?.box);
      const parts = !isWhole ? [whole] : command.inParts ? partsOf(whole, covers.viewport) : [cropToMaxSize(whole)];
      const area = parts[index];
      if (!area) throw partGoneError();
      return { area, scale: scaleFor(area), parts };
    });
    const picture = await paintCovers(image, area, boxes);

    const isViewport = isSame(area, areaOf(before, false));
    if (isViewport) await saveScreenshotScale(access.pageId, { scale, windowWidth: before.windowWidth });
    const hasNext = index + 1 < parts.length;
    const notes = [
      parts.length > 1 && `This is part ${index + 1} of ${parts.length} of the ${target ? 'element' : 'page'}.`,
      hasNext && 'For the next, pass next_cursor as cursor.',
      element?.isCut && 'Only a part of the element shows in its pane or frame; browser_scroll moves to the rest.',
      pane && `The pane [ref=${pane}] holds more than it shows; browser_scroll moves to the rest.`,
      !isViewport && NOT_CLICKABLE,
    ];
    return {
      ...picture,
      note: notes.filter(Boolean).join(' ') || undefined,
      nextCursor: hasNext ? printPartCursor({ index: index + 1, ref: target?.ref }, top.documentId) : undefined,
    };
  });
}

/** Captures the area that `choose` picks, with secrets hidden. The caller must still paint over `boxes`. */
export async function captureCovered<Choice extends { area: Box; scale: number }>(
  access: PageAccess,
  scope: Scope,
  format: ImageFormat,
  choose: (covers: Covers) => Choice,
): Promise<Choice & { image: ImageResult; boxes: Box[]; before: Covers }> {
  try {
    const before = await coversOf(access, scope, scope.top, 'coverSecrets');
    const choice = choose(before);
    const image = await boundedWait(
      access,
      CAPTURE_TIMEOUT_MS,
      capture(access.tabId, choice.area, choice.scale, format),
    );
    const after = await coversOf(access, scope, scope.top, 'uncoverSecrets');
    return { ...choice, image, boxes: [before, after].flatMap(boxesOnPage), before };
  } catch (error) {
    // The person may have taken the page, and needs its fields and the banner now.
    for (const document of [scope.top, ...grantedDocuments(scope.frames)]) document.sendCleanUp('dropCovers');
    throw error;
  }
}

/** A document's covers with those of its frames. A frame that does not answer is covered whole. */
async function coversOf(
  access: PageAccess,
  scope: Scope,
  document: PageDocument,
  step: 'coverSecrets' | 'uncoverSecrets',
): Promise<Covers> {
  const inner = new Map<string, Covers>();
  const children = grantedDocuments(scope.frames).filter(
    ({ parent }) => parent?.document.documentId === document.documentId,
  );
  await Promise.all(
    children.map(async (child) => {
      const covers = await tryInFrame(access, child, (each) => coversOf(access, scope, each, step));
      if (covers && child.parent) inner.set(child.parent.ref, covers);
    }),
  );
  const own = await document.call(step, [...inner.keys()]);
  const framed = own.iframes.flatMap(
    ({ ref, frame }) => inner.get(ref)?.boxes.map((box) => outOfFrame(box, frame)) ?? [],
  );
  return { ...own, boxes: [...own.boxes, ...framed] };
}

/** Brings an element into view, and gives the part of it that its panes and frames show, in the top viewport. */
async function boxInPage({ document, ref }: Target): Promise<{ box: Box; isCut: boolean }> {
  let { box, isCut } = await document.call('boxOf', ref);
  for (let iframe = document.parent; iframe; iframe = iframe.document.parent) {
    const outer = await iframe.document.call('boxOf', iframe.ref);
    const shown = intersection(outOfFrame(box, outer.frame), outer.box);
    isCut ||= isSmaller(shown, { width: box.width * outer.frame.scale, height: box.height * outer.frame.scale });
    box = shown;
  }
  return { box, isCut };
}

function areaOf({ viewport, page }: Covers, fullPage: boolean, element?: Box): Box {
  const wanted = element ? intersection(onPage(element, viewport), page) : fullPage ? page : viewport;
  if (wanted.width < 1 || wanted.height < 1) {
    throw new CommandError(
      'not_actionable',
      'That element takes up no room on the page, so there is nothing to picture. Leave ref out, or name another.',
    );
  }
  return {
    x: Math.floor(wanted.x),
    y: Math.floor(wanted.y),
    width: Math.ceil(wanted.width),
    height: Math.ceil(wanted.height),
  };
}

function cropToMaxSize(area: Box): Box {
  return { ...area, width: Math.min(area.width, MAX_SIZE.width), height: Math.min(area.height, MAX_SIZE.height) };
}

function isSame(a: Box, b: Box): boolean {
  return (['x', 'y', 'width', 'height'] as const).every((side) => Math.abs(a[side] - b[side]) <= 1);
}

function boxesOnPage({ boxes, viewport }: Covers): Box[] {
  return boxes.map((box) => onPage(box, viewport));
}

function onPage(box: Box, viewport: Box): Box {
  return { ...box, x: box.x + viewport.x, y: box.y + viewport.y };
}
