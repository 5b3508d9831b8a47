import { bounded } from '../documents/bounded';
import { grantedOf, unlessLost } from '../documents/frames';
import type { PageDocument, Target } from '../documents/page-document';
import { topDocument } from '../documents/top';
import type { Covers } from '../injected/seeing/covers';
import type { Visit } from '../policy/visit';
import { CommandError } from '../protocol/failure';
import type { ImageResult, Screenshot } from '../protocol/wire';
import { screenshot as capture } from '../tabs/debugger';
import { type Box, intersection, outOfFrame } from './box';
import { painted } from './paint';
import { acrossNavigations, type Scope, scopeOf } from './scope';

/** Models refuse or shrink larger pictures. A longer page is cut at the bottom. */
const LARGEST = { width: 4000, height: 6000 };
const CAPTURE_PATIENCE_MS = 9000;

/**
 * What must not be seen is hidden in the page, which holds wherever it moves to, and is also painted
 * over where it was before and after, which holds whatever the page's styles say.
 */
export function screenshot(command: Screenshot, visit: Visit): Promise<ImageResult> {
  return acrossNavigations(async () => {
    const scope = await scopeOf(visit, await topDocument(visit), command.ref);
    const element = scope.target && (await boxInPage(scope.target));
    try {
      const before = await coversOf(visit, scope, scope.top, 'cover');
      const area = areaOf(before, command.fullPage, element);
      const image = await bounded(visit, CAPTURE_PATIENCE_MS, capture(visit.tabId, area));
      const after = await coversOf(visit, scope, scope.top, 'uncover');
      return await painted(image, area, [before, after].flatMap(boxesOnPage));
    } catch (error) {
      // The person may have taken the page, and needs its fields and the banner now.
      for (const document of [scope.top, ...grantedOf(scope.frames)]) document.undo('dropCovers');
      throw error;
    }
  });
}

/** A document's covers with those of its frames. A frame that does not answer is covered whole. */
async function coversOf(
  visit: Visit,
  scope: Scope,
  document: PageDocument,
  step: 'cover' | 'uncover',
): Promise<Covers> {
  const inner = new Map<string, Covers>();
  const children = grantedOf(scope.frames).filter(({ parent }) => parent?.document.documentId === document.documentId);
  await Promise.all(
    children.map(async (child) => {
      const covers = await unlessLost(visit, child, (each) => coversOf(visit, scope, each, step));
      if (covers && child.parent) inner.set(child.parent.ref, covers);
    }),
  );
  const own = await document.call(step, [...inner.keys()]);
  const framed = own.iframes.flatMap(
    ({ ref, frame }) => inner.get(ref)?.boxes.map((box) => outOfFrame(box, frame)) ?? [],
  );
  return { ...own, boxes: [...own.boxes, ...framed] };
}

/** Brings an element into view, and gives its box in the top viewport. */
async function boxInPage({ document, ref }: Target): Promise<Box> {
  let { box } = await document.call('boxOf', ref);
  for (let iframe = document.parent; iframe; iframe = iframe.document.parent) {
    const { frame } = await iframe.document.call('boxOf', iframe.ref);
    box = outOfFrame(box, frame);
  }
  return box;
}

function areaOf({ viewport, page }: Covers, fullPage: boolean, element: Box | undefined): Box {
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
    width: Math.min(Math.ceil(wanted.width), LARGEST.width),
    height: Math.min(Math.ceil(wanted.height), LARGEST.height),
  };
}

function boxesOnPage({ boxes, viewport }: Covers): Box[] {
  return boxes.map((box) => onPage(box, viewport));
}

function onPage(box: Box, viewport: Box): Box {
  return { ...box, x: box.x + viewport.x, y: box.y + viewport.y };
}
