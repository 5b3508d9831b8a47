import { parseLocator } from '../../common/locator';
import { CommandError } from '../../protocol/failure';
import type { PressResult } from '../../protocol/page-calls/actions';
import type { Button, Click, Modifier, Point } from '../../protocol/wire';
import { DocumentGone, locate, type Target, topDocument } from '../documents';
import { mouseDown, mouseUp } from '../driver/input';
import { pictureScaleOf } from '../reading/screenshot-scales';
import type { Action } from './action';
import { enterFrame } from './frames';
import { abandonPress, movePointer, notActionable, type Reach, reach, throughFrames } from './pointer';

/** How often the pointer is moved to a point before Chrome is taken not to route it there. */
const MOVES = 30;
/** A page that is busy for longer after the release is taken to be handling the click. */
const AFTER_RELEASE_MS = 1000;

interface Manner {
  button: Button;
  count: number;
  modifiers: Modifier[];
}

const PLAIN: Manner = { button: 'left', count: 1, modifiers: [] };

export async function click(action: Action, command: Click): Promise<void> {
  action.interceptChoosers();
  if (command.ref !== undefined) {
    const { ref } = command;
    const target = await action.guard(() => locate(action.access, ref));
    void action.noteTarget(ref, 'press', target);
    const [reached, hit] = await Promise.all([
      reach(action, target, { pressing: true }),
      saysWhatItNames(ref) ? undefined : action.ask(target.document, 'describeHit', target.ref),
    ]);
    if (reached.innerTarget) action.notes.push(`The pointer was on ${reached.innerTarget}, inside that element.`);
    else if (hit) action.notes.push(pointerWasOn(hit));
    return press(action, target, reached, command);
  }
  if (!command.point) throw new CommandError('invalid_argument', 'Give either ref, or x and y.');
  const { target, reached } = await reachPoint(action, command.point);
  action.notes.push(pointerWasOn(await action.ask(target.document, 'describeHit', target.ref)));
  void action.noteTarget('', 'press', target);
  await press(action, target, reached, command);
}

const pointerWasOn = (hit: string) => `The pointer was on ${hit}.`;

/** A ref, or a role with its name, leaves no doubt of what kind of element is meant. */
function saysWhatItNames(ref: string): boolean {
  const locator = parseLocator(ref);
  return locator.kind === 'ref' || (locator.kind === 'role' && locator.name !== undefined);
}

/** Clicks an element, and resolves only if the press was seen to hit it. */
export async function clickOn(action: Action, target: Target, manner = PLAIN): Promise<void> {
  await press(action, target, await reach(action, target, { pressing: true }), manner);
}

async function press(action: Action, target: Target, { point, inner }: Reach, manner: Manner): Promise<void> {
  const { document } = target;
  const { button, modifiers } = manner;
  const down = (at: Point, clickCount: number) => mouseDown(at, button, clickCount, modifiers);
  const up = (at: Point, clickCount: number) => mouseUp(at, button, clickCount, modifiers);

  const beforePress = action.inputsSent;
  let beforeRelease: number | undefined;
  let verdict: PressResult;
  let delivered: boolean;
  try {
    await action.input(down(point, 1));
    verdict = await action.ask(document, 'checkPress');
    const moved = verdict.kind === 'hit' ? verdict.moved : undefined;
    const followed =
      moved && (await throughFrames(action, document, { point: { x: inner.x + moved.x, y: inner.y + moved.y } }));
    const end = followed && 'point' in followed ? followed.point : point;
    const further = Array.from({ length: verdict.kind === 'hit' ? manner.count - 1 : 0 }, (_, i) => [
      down(end, i + 2),
      up(end, i + 2),
    ]);
    beforeRelease = action.inputsSent;
    delivered = await action.input(up(end, 1), ...further.flat());
  } catch (error) {
    const isHeld = action.inputsSent > beforePress && action.inputsSent === (beforeRelease ?? action.inputsSent);
    if (isHeld) abandonPress(action, button);
    if (isHeld && !(error instanceof DocumentGone)) {
      action.notes.push(noClick(action.tab.dialog ? 'a dialog opened' : 'the page stopped answering'));
    }
    throw error;
  }

  if (verdict.kind === 'missed') {
    throw await notActionable(action, target, `${verdict.obstacle} at the moment of the click, which was held back`);
  }
  if (verdict.kind === 'unseen' || !(delivered || (await action.ask(document, 'sawRelease')))) {
    throw new CommandError(
      'outcome_unknown',
      'The click was sent, but was not seen to reach the element. Look at the page before trying again.',
    );
  }
  if (button !== 'left') return;
  // Whatever keeps the page from answering now is the click's doing, and is met again as the page settles.
  const loss = await action.guard(() => document.call('whyNoClick'), AFTER_RELEASE_MS).catch(() => undefined);
  if (loss) action.notes.push(noClick(loss));
}

const noClick = (why: string) =>
  `The element was pressed but not clicked: ${why} before the release. Click again if the page does not show what you wanted.`;

/** Finds the element at a point of the screenshot, through the frames that are granted. */
async function reachPoint(action: Action, pixel: Point): Promise<{ target: Target; reached: Reach }> {
  let document = await action.guard(() => topDocument(action.access));
  const picture = pictureScaleOf(action.access.pageId);
  if (picture && picture.windowWidth !== (await action.ask(document, 'windowWidth'))) {
    throw new CommandError(
      'invalid_argument',
      'The window was resized or zoomed since the last screenshot. Take x and y from a new one.',
    );
  }
  const scale = picture?.scale ?? 1;
  const point = { x: pixel.x / scale, y: pixel.y / scale };
  for (let inner = point; ; ) {
    const [, found] = await Promise.all([action.watch(document), action.ask(document, 'elementAtPoint', inner)]);
    if (!found) {
      throw new CommandError(
        'invalid_argument',
        `${pixel.x},${pixel.y} lies outside the viewport. Take x and y from a screenshot without full_page or ref.`,
      );
    }
    const target = { document, ref: found.ref };
    if (found.inner) {
      document = await enterFrame(action, target);
      inner = found.inner;
      continue;
    }
    let obstacle = found.disabled ? 'is disabled' : undefined;
    for (let moves = 0; !found.disabled && moves < MOVES; moves++) {
      await movePointer(action, point);
      obstacle = await action.ask(document, 'expectPress', found.ref, inner);
      if (!obstacle) return { target, reached: { point, inner } };
      await action.ask(document, 'nextFrame');
    }
    throw await notActionable(action, target, obstacle ?? '');
  }
}
