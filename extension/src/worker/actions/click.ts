import { parseLocator } from '../../common/locator';
import { CommandError } from '../../protocol/failure';
import type { PressResult } from '../../protocol/page-calls/actions';
import type { Button, Click, Modifier, Point } from '../../protocol/wire';
import { DocumentGone, type Target } from '../documents';
import { mouseDown, mouseMove, mouseUp } from '../driver/input';
import type { Action } from './action';
import { abandonPress, moveToElement, notActionable, type PointerPosition, toTopViewport } from './pointer';
import { hitInScreenshot, moveToHit } from './screenshot-points';

/** A page that stays busy for longer after the release is assumed to be handling the click. */
const AFTER_RELEASE_TIMEOUT_MS = 1000;

interface ClickOptions {
  button: Button;
  count: number;
  modifiers: Modifier[];
}

const LEFT_CLICK: ClickOptions = { button: 'left', count: 1, modifiers: [] };

/** Clicks an element, or a point of the last screenshot. */
export async function click(action: Action, command: Click): Promise<void> {
  action.interceptChoosers();
  if (command.ref !== undefined) {
    const { ref } = command;
    const target = await action.locate(ref);
    void action.reportTarget(ref, 'press', target);
    const [spot, hit] = await Promise.all([
      findReadySpot(action, target),
      identifiesElement(ref) ? undefined : action.callPage(target.document, 'describeHit', target.ref),
    ]);
    const noteIndex = action.notes.length;
    return pressElement(action, target, spot, command, ({ innerTarget }) => {
      action.notes[noteIndex] = innerTarget
        ? `The pointer was on ${innerTarget}, inside that element.`
        : hit
          ? pointerNote(hit)
          : '';
    });
  }
  if (!command.point) throw new CommandError('invalid_argument', 'Give either ref, or x and y.');
  const hit = await hitInScreenshot(action, command.point);
  const { target } = hit;
  const position = await moveToHit(action, hit);
  action.notes.push(pointerNote(await action.callPage(target.document, 'describeHit', target.ref)));
  void action.reportTarget('', 'press', target);
  await press(action, target, position, command);
}

const pointerNote = (hit: string) => `The pointer was on ${hit}.`;

/** True for a ref or a role with a name, where the reply need not say what was clicked. */
function identifiesElement(ref: string): boolean {
  const locator = parseLocator(ref);
  return locator.kind === 'ref' || (locator.kind === 'role' && locator.name !== undefined);
}

/** Clicks an element, and resolves only if the press was seen to hit it. */
export async function clickOn(action: Action, target: Target, options = LEFT_CLICK): Promise<void> {
  await pressElement(action, target, await findReadySpot(action, target), options);
}

/**
 * Chrome holds a mouse move back until the next frame, unless a press follows it. The two may be sent together only if
 * the press cannot go to another document, where nothing would block it.
 */
async function findReadySpot(action: Action, { document, ref }: Target): Promise<PointerPosition | undefined> {
  if (!action.tab.loads.hasOneDocument) return undefined;
  const [, spot] = await Promise.all([action.watch(document), action.callPage(document, 'aimAndExpectPress', ref)]);
  return spot && action.tab.loads.hasOneDocument ? { ...spot, inner: spot.point } : undefined;
}

async function pressElement(
  action: Action,
  target: Target,
  readySpot: PointerPosition | undefined,
  options: ClickOptions,
  onAimed = (_: PointerPosition) => {},
): Promise<void> {
  if (readySpot) {
    onAimed(readySpot);
    if (await press(action, target, readySpot, options, true)) return;
  }
  const position = await moveToElement(action, target, { pressing: true });
  onAimed(position);
  await press(action, target, position, options);
}

/** With `movesFirst`, resolves to false if the pointer's arrival changed the page so that the press was blocked. */
async function press(
  action: Action,
  target: Target,
  { point, inner }: PointerPosition,
  options: ClickOptions,
  movesFirst = false,
): Promise<boolean> {
  const { document } = target;
  const { button, modifiers } = options;
  const down = (at: Point, clickCount: number) => mouseDown(at, button, clickCount, modifiers);
  const up = (at: Point, clickCount: number) => mouseUp(at, button, clickCount, modifiers);

  const beforePress = action.inputsSent;
  let beforeRelease: number | undefined;
  let result: PressResult;
  let delivered: boolean;
  try {
    await action.sendInputs(...(movesFirst ? [mouseMove(point)] : []), down(point, 1));
    result = await action.callPage(document, 'checkPress');
    if (movesFirst && result.kind === 'missed') {
      await action.sendInputs(up(point, 1));
      action.inputsSent = beforePress;
      return false;
    }
    const moved = result.kind === 'hit' ? result.moved : undefined;
    const followed =
      moved && (await toTopViewport(action, document, { point: { x: inner.x + moved.x, y: inner.y + moved.y } }));
    const end = followed && 'point' in followed ? followed.point : point;
    const extraClicks = Array.from({ length: result.kind === 'hit' ? options.count - 1 : 0 }, (_, i) => [
      down(end, i + 2),
      up(end, i + 2),
    ]);
    beforeRelease = action.inputsSent;
    delivered = await action.sendInputs(up(end, 1), ...extraClicks.flat());
  } catch (error) {
    const isHeld = action.inputsSent > beforePress && action.inputsSent === (beforeRelease ?? action.inputsSent);
    if (isHeld) abandonPress(action, button);
    if (isHeld && !(error instanceof DocumentGone)) {
      action.warn(noClickNote(action.tab.dialog ? 'a dialog opened' : 'the page stopped answering'));
    }
    throw error;
  }

  if (result.kind === 'missed') {
    throw await notActionable(action, target, `${result.obstacle} at the moment of the click, which was held back`);
  }
  if (result.kind === 'unseen' || !(delivered || (await action.callPage(document, 'sawRelease')))) {
    throw new CommandError(
      'outcome_unknown',
      'The click was sent, but was not seen to reach the element. Look at the page before trying again.',
    );
  }
  if (button !== 'left') return true;
  // If the page does not respond here, the click caused that, and `settle` will report it.
  const noClickReason = await action
    .awaitPage(() => document.call('whyNoClick'), AFTER_RELEASE_TIMEOUT_MS)
    .catch(() => undefined);
  if (noClickReason) action.warn(noClickNote(noClickReason));
  return true;
}

const noClickNote = (why: string) =>
  `The element was pressed but not clicked: ${why} before the release. Click again if the page does not show what you wanted.`;
