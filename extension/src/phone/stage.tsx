import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type Field, splitFieldId } from '../protocol/device-messages';
import { isPicked, NativeField } from './fields';
import { Gestures, type Target } from './gestures';
import { isKeyboardOpen } from './keyboard';
import type { RemotePage } from './remote-page';
import { useStore } from './store';
import { Zoom } from './zoom';

const MIN_SIDE_PX = 100;
const MAX_SIDE_PX = 2560;
/** By how much a current picture's shape can differ from the stage's, through rounding and small changes. */
const MAX_MISFIT = 0.05;

/**
 * The live page: its picture, a native input over each field, and the fingers on both. `children` lie over all that.
 */
export function Stage({
  page,
  isCovered,
  children,
}: {
  page: RemotePage;
  isCovered: boolean;
  children: ComponentChildren;
}) {
  const surface = useRef<HTMLDivElement>(null);
  const zoom = useMemo(() => new Zoom(), []);
  const { fields, isSettled, losses } = useStore(page.state);
  const { ratio } = useStore(page.picture.shape);
  const place = useStore(zoom.place);

  useLayoutEffect(() => {
    surface.current?.prepend(page.picture.canvas);
    return surface.current ? listenForGestures(surface.current, page, zoom) : undefined;
  }, [page, zoom]);
  useLayoutEffect(
    () => (surface.current ? followSize(surface.current, page, zoom, ratio) : undefined),
    [page, zoom, ratio],
  );
  useLayoutEffect(() => {
    const { x, y, width, height } = place;
    Object.assign(page.picture.canvas.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }, [page, place]);
  useLayoutEffect(() => {
    if (isSettled) followPageFocus(fields);
  }, [fields, isSettled]);

  return (
    <div class="stage">
      <div ref={surface} class="surface" inert={isCovered}>
        <div key={losses}>
          {fields.map((field) => (
            <NativeField key={field.id} field={field} picture={place} page={page} isSettled={isSettled} />
          ))}
        </div>
      </div>
      {children}
    </div>
  );
}

function fieldOf(element: EventTarget | null, fields: Field[]): Field | undefined {
  return element instanceof HTMLElement ? fields.find(({ id }) => id === element.dataset.field) : undefined;
}

/** While the person types, the focus goes where the page moves it, as from one box of a code to the next. */
function followPageFocus(fields: Field[]): void {
  const typedInto = fieldOf(document.activeElement, fields);
  const focused = fields.find(({ isFocused }) => isFocused);
  if (!typedInto || isPicked(typedInto) || !focused || isPicked(focused) || focused === typedInto) return;
  // A frame of another site must not be able to draw the person's typing to itself.
  if (splitFieldId(focused.id)[0] !== splitFieldId(typedInto.id)[0]) return;
  document.querySelector<HTMLElement>(`[data-field="${CSS.escape(focused.id)}"]`)?.focus({ preventScroll: true });
}

/** Tells the extension the stage's size. The keyboard only covers the stage: the page keeps its layout meanwhile. */
function followSize(surface: HTMLElement, page: RemotePage, zoom: Zoom, ratio: number | undefined): () => void {
  const pixels = (length: number) => Math.min(Math.max(length, MIN_SIDE_PX), MAX_SIDE_PX);
  const measure = () => {
    const { clientWidth: width, clientHeight: height } = surface;
    const density = Math.min(Math.max(devicePixelRatio, 1), 2);
    if (!isKeyboardOpen() || !page.hasSize) page.resize({ width: pixels(width), height: pixels(height), density });
    // A picture's own shape is rounded to whole pixels.
    const fitsStage = ratio === undefined || Math.abs(ratio / (height / width) - 1) < 0.02;
    // A tap on a picture of the page at its earlier size would land elsewhere.
    const misfit = ratio === undefined ? 0 : Math.abs(ratio / (pixels(height) / pixels(width)) - 1);
    surface.classList.toggle('outdated', misfit > MAX_MISFIT && !isKeyboardOpen());
    zoom.fit({ width, height }, fitsStage ? height / width : ratio);
    const typedInto = fieldOf(document.activeElement, page.state.value.fields);
    if (typedInto) zoom.reveal(typedInto.box);
  };
  const observer = new ResizeObserver(measure);
  observer.observe(surface);
  measure();
  return () => observer.disconnect();
}

function targetOf({ target }: Event, field: Field | undefined): Target {
  if (!field || field.type === 'editor') return 'page';
  // In the input that has the focus, one finger places the caret and selects text.
  if (target === document.activeElement) return 'input';
  return isPicked(field) ? 'picker' : 'field';
}

function listenForGestures(surface: HTMLElement, page: RemotePage, zoom: Zoom): () => void {
  const gestures = new Gestures(page, zoom);
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  const pointOf = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const fieldAt = ({ target }: Event) => fieldOf(target, page.state.value.fields);

  const onDown = (event: PointerEvent) => {
    if (event.button === 0 && !surface.classList.contains('outdated'))
      gestures.down(event.pointerId, pointOf(event), event.timeStamp, targetOf(event, fieldAt(event)));
  };
  const onUp = (event: PointerEvent) => {
    const focused = document.activeElement;
    // Safari keeps the keyboard open after a tap on something that cannot have the focus.
    if (gestures.up(event.pointerId) && !fieldAt(event) && focused instanceof HTMLElement && surface.contains(focused))
      focused.blur();
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    gestures.scroll(pointOf(event), { x: -event.deltaX, y: -event.deltaY });
  };
  // A phone moves a tap on something that takes no clicks to the nearest button or input.
  page.picture.canvas.addEventListener('click', () => {}, options);
  surface.addEventListener('pointerdown', onDown, options);
  surface.addEventListener('wheel', onWheel, options);
  // On the window, since a mouse may leave the stage in the middle of a drag.
  addEventListener('pointermove', (event) => gestures.move(event.pointerId, pointOf(event), event.timeStamp), options);
  addEventListener('pointerup', onUp, options);
  addEventListener('pointercancel', (event) => gestures.cancel(event.pointerId), options);
  return () => stop.abort();
}
