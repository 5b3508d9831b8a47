import type { Button, Modifier, Point } from '../../protocol/wire';
import { CDP, type EventParams, type Params } from './cdp';
import { modifierBits } from './keys/layout';
import type { Tab } from './tab';

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
const ENTER = 13;

type InputMethod = `Input.${'dispatchMouseEvent' | 'dispatchDragEvent' | 'dispatchKeyEvent' | 'insertText'}`;

/** One mouse, drag or keyboard event. Only the driver can make one or look inside it. */
export interface Input {
  readonly [CDP]: { [M in InputMethod]: [method: M, params: Params<M>] }[InputMethod];
}

export type DragData = EventParams<'Input.dragIntercepted'>['data'];

/** Passes the input to Chrome synchronously, so that no await separates it from the caller's deadline check. */
export function sendInput(tab: Tab, { [CDP]: [method, params] }: Input): Promise<unknown> {
  return tab[CDP].send(method, params);
}

const mouse = (params: Params<'Input.dispatchMouseEvent'>): Input => ({ [CDP]: ['Input.dispatchMouseEvent', params] });

export const mouseMove = (to: Point) => mouse({ type: 'mouseMoved', ...to });

/** A move with the left button down. */
export const mouseDrag = (to: Point) => mouse({ type: 'mouseMoved', ...to, button: 'left', buttons: 1, clickCount: 0 });

export const mouseWheel = (at: Point, by: Point) => mouse({ type: 'mouseWheel', ...at, deltaX: by.x, deltaY: by.y });

export function mouseDown(at: Point, button: Button, clickCount = 1, held: readonly Modifier[] = []): Input {
  const buttons = BUTTON_BITS[button];
  return mouse({ type: 'mousePressed', ...at, button, buttons, clickCount, modifiers: modifierBits(held) });
}

export function mouseUp(at: Point, button: Button, clickCount = 1, held: readonly Modifier[] = []): Input {
  return mouse({ type: 'mouseReleased', ...at, button, buttons: 0, clickCount, modifiers: modifierBits(held) });
}

/** A step of a native drag that `interceptDrags` has taken over. */
export function dragStep(type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel', at: Point, data: DragData): Input {
  const { items, dragOperationsMask } = data;
  return { [CDP]: ['Input.dispatchDragEvent', { type, ...at, data: { items, dragOperationsMask } }] };
}

export const keyEvent = (params: Params<'Input.dispatchKeyEvent'>): Input => ({
  [CDP]: ['Input.dispatchKeyEvent', params],
});

export const insertText = (text: string): Input => ({ [CDP]: ['Input.insertText', { text }] });

/** The release of `key`, which Chrome takes for Control+Enter and for Command+Enter. */
export function backgroundTabKey(key: string): Input {
  return keyEvent({ type: 'keyUp', key, windowsVirtualKeyCode: ENTER, modifiers: modifierBits(['control', 'meta']) });
}

/** Calls `listener` for each intercepted native drag until `signal` aborts, then turns interception off. */
export function onDragIntercepted(tab: Tab, signal: AbortSignal, listener: (data: DragData) => void): void {
  tab[CDP].events.listen(signal, ({ method, params }) => method === 'Input.dragIntercepted' && listener(params.data));
  signal.addEventListener('abort', () => tab[CDP].broadcast('Input.setInterceptDrags', { enabled: false }));
}

export function interceptDrags(tab: Tab): Promise<unknown> {
  return tab[CDP].send('Input.setInterceptDrags', { enabled: true });
}
