import type { VisualChange } from '../../protocol/page-calls/actions';
import type { PageView } from '../../protocol/wire';
import { FOCUS_MOVED, UNCHANGED } from '../reading/changes';
import type { Action } from './action';

const COMPARE_TIMEOUT_MS = 1000;

/** In order of priority. */
const DESCRIPTIONS: Record<VisualChange, string> = {
  svg: 'the picture changed: an SVG was redrawn',
  canvas: 'the picture changed: a canvas was redrawn',
  styles: 'the picture changed: styles or elements without text differ',
  unread_canvas: 'a canvas could not be compared and may have been redrawn',
};

/** What an action changed in its documents that no outline shows. */
export async function visualChangeOf(action: Action): Promise<VisualChange | undefined> {
  const changes = await Promise.all(
    [...action.watched.values()].map((document) =>
      action.awaitPage(() => document.call('visualChange'), COMPARE_TIMEOUT_MS).catch(() => undefined),
    ),
  );
  return (Object.keys(DESCRIPTIONS) as VisualChange[]).find((change) => changes.includes(change));
}

export function showsNoChange({ snapshot = '' }: PageView): boolean {
  return snapshot === UNCHANGED || snapshot.startsWith(FOCUS_MOVED);
}

/** Corrects a "nothing changed" reply if the page changed visually. */
export async function withVisualChange(action: Action, view: PageView): Promise<PageView> {
  if (!showsNoChange(view)) return view;
  const { snapshot = '' } = view;
  const change = await visualChangeOf(action);
  if (!change) return view;
  const note = `The outline is the same, but ${DESCRIPTIONS[change]}. browser_take_screenshot shows it.`;
  const focus = snapshot === UNCHANGED ? '' : `\nThe focus moved to:${snapshot.slice(FOCUS_MOVED.length)}`;
  return { ...view, snapshot: note + focus };
}
