import type { Detail, Line, Outline } from '../../protocol/page-calls/reading';
import { type Frame, tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import { withListeners } from './click-listeners';
import { framePlaceholder, type Scope } from './scope';

/** A sign-in box in a frame smaller than this part of its parent is a widget, not a wall. */
const WALL_SHARE = 0.15;

/** An outline with its granted frames' outlines in it. */
export interface PageOutline extends Outline {
  documentId: string;
}

/** Builds the outline of a page or element, including its granted frames. */
export function outlineOf(
  access: PageAccess,
  scope: Scope,
  detail: Detail,
  withMessages = false,
): Promise<PageOutline> {
  return withListeners(access, scope, detail === 'full', () => outlineNow(access, scope, detail, withMessages));
}

async function outlineNow(
  access: PageAccess,
  { top, frames, target }: Scope,
  detail: Detail,
  withMessages = false,
): Promise<PageOutline> {
  const own = await (target?.document ?? top).call('outline', detail, target?.ref, withMessages);
  const urlAndTitle = target?.document.parent && (await top.call('urlAndTitle'));
  const whole = await withFrames(access, own, frames, detail);
  return { ...whole, ...urlAndTitle, lines: modalFirst(whole.lines), documentId: top.documentId };
}

async function withFrames(access: PageAccess, outline: Outline, frames: Frame[], detail: Detail): Promise<Outline> {
  const iframes = outline.lines.filter((line) => line.role === 'iframe');
  if (iframes.length === 0) return outline;
  const frameAt = ({ ref }: Line) => frames.find(({ element }) => element.ref === ref);
  const inner = new Map<Line, Outline>();
  await Promise.all(
    iframes.map(async (line) => {
      const frame = frameAt(line);
      if (frame?.kind !== 'granted') return;
      const framed = await tryInFrame(access, frame.document, (document) =>
        document.call('outline', detail, undefined, outline.messages !== undefined),
      );
      if (framed) inner.set(line, await withFrames(access, framed, frames, detail));
    }),
  );

  let { wall, focus } = outline;
  const lines = outline.lines.flatMap((line) => {
    if (line.role !== 'iframe') return line;
    const framed = inner.get(line);
    if (!framed) return { ...line, value: framePlaceholder(frameAt(line), line.inView === true) };
    const fillsPage = line.modal || framed.area >= outline.area * WALL_SHARE;
    if (line.inView && (fillsPage || framed.wall !== 'login')) wall ??= framed.wall;
    if (focus === line.ref) focus = framed.focus;
    const nested = framed.lines.map((each) => ({
      ...each,
      depth: line.depth + 1 + each.depth,
      inView: line.inView && each.inView,
      modal: line.modal,
      item: line.item ?? each.item,
    }));
    return [line, ...nested];
  });
  const messages = outline.messages?.concat([...inner.values()].flatMap((framed) => framed.messages ?? []));
  const blankItems = [outline, ...inner.values()].flatMap((each) => each.blankItems);
  return { ...outline, lines, blankItems, wall, focus, messages };
}

function modalFirst(lines: Line[]): Line[] {
  let base = 0;
  const modal = lines.flatMap((line, index) => {
    if (!line.modal) return [];
    if (!lines[index - 1]?.modal || line.depth < base) base = line.depth;
    return { ...line, depth: line.depth - base };
  });
  return modal.length === 0 ? lines : [...modal, ...lines.filter((line) => !line.modal)];
}
