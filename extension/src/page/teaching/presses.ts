import { isDisabled, isSubmitButton } from '../actions/control-state';
import { matchesSelector } from '../dom';
import { isClickTarget } from '../reading/clickable';
import { flatAncestors, focusedElement, shadowRootOf } from '../reading/flat-tree';
import { CONTROLS, roleOf } from '../reading/roles';
import { isVisible } from '../reading/visibility';
import { type ActionSink, type DescribedAction, describeAction, targetOf, textFieldAround } from './actions';

const MIN_DRAG_PX = 12;
const TOGGLES = 'input:is([type=checkbox], [type=radio])';
/** What is done with these is recorded when their value changes. */
const VALUE_CONTROLS = `${TOGGLES}, select, option, input:is([type=file], [type=range], [type=color])`;

interface Press {
  element: Element;
  action: DescribedAction;
  x: number;
  y: number;
}

/**
 * Records clicks, ticks and file choices. A click is described when the button goes down and recorded when it comes up,
 * because menus open and options vanish in between, and then the `click` event misses them.
 */
export class Presses {
  #pending: Press | undefined;
  #last: Press | undefined;
  /** The click that made the page open a file chooser, by the chooser's input. */
  readonly #chooserOpeners = new WeakMap<Element, DescribedAction>();

  constructor(private readonly sink: ActionSink) {}

  listen(): void {
    this.sink.on<PointerEvent>('pointerdown', (event) => this.#onDown(event));
    this.sink.on<PointerEvent>('pointerup', (event) => this.#onUp(event));
    this.sink.on('dragstart', () => this.#endPress({ type: 'other' }));
    this.sink.on('pointercancel', () => this.#forgetPress());
    this.sink.on('contextmenu', (event) => this.#onContextMenu(event));
    this.sink.on('dblclick', () => this.#onDoubleClick());
    this.sink.on<MouseEvent>('click', (event) => this.#onClick(event));
    this.sink.on('click', (event) => this.#noteChooser(event), { alsoByScript: true });
    // A page that takes a dropped file passes it to its input by script.
    this.sink.on('change', (event) => this.#onChange(event), { alsoByScript: true });
  }

  /** Records a press whose page is leaving before the button has come up. */
  flush(): void {
    this.#endPress();
  }

  #onDown(event: PointerEvent): void {
    this.#pending = this.#last = undefined;
    const element = event.button === 2 ? undefined : pressedElement(event);
    if (!element || !isStep(element)) return;
    const action = describeAction(this.sink, 'click', element);
    const isModified = event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    const note = action.note ?? noteOn(element);
    const type = isModified && !note ? 'other' : 'click';
    this.#pending = { element, action: { ...action, type, note }, x: event.clientX, y: event.clientY };
  }

  #onUp({ clientX, clientY }: PointerEvent): void {
    if (!this.#pending) return;
    const { element, action, x, y } = this.#pending;
    const isStill = Math.hypot(clientX - x, clientY - y) < MIN_DRAG_PX;
    if (isStill || matchesSelector(element, 'button:hover, a:hover')) this.#endPress();
    else if (action.note === 'focus' || getSelection()?.type === 'Range') this.#forgetPress();
    else this.#endPress({ type: 'other' });
  }

  #endPress(changes: Partial<DescribedAction> = {}): void {
    if (!this.#pending) return;
    this.sink.record({ ...this.#pending.action, ...changes });
    this.#last = this.#pending;
    this.#forgetPress();
  }

  #forgetPress(): void {
    this.#pending = undefined;
  }

  /** The browser's own menu is not a step. */
  #onContextMenu(event: Event): void {
    const element = event instanceof MouseEvent ? pressedElement(event) : undefined;
    if (!element) return;
    const action = describeAction(this.sink, 'other', element);
    setTimeout(() => event.defaultPrevented && this.sink.record({ ...action, gesture: 'right_click' }));
  }

  #onDoubleClick(): void {
    const action = this.#last?.action;
    if (action?.type === 'click') this.sink.record({ ...action, type: 'other', gesture: 'double_click' });
  }

  #onClick(event: MouseEvent): void {
    const element = targetOf(event);
    if (!element) return;
    if (element instanceof HTMLInputElement && matchesSelector(element, TOGGLES)) {
      // A hidden one was ticked through its label, and that click is the step. `checked` is already the new state.
      if (isVisible(element)) this.sink.record(withValue(describeAction(this.sink, 'fill', element), element.checked));
    } else if (event.detail === 0 && isStep(element) && !isImplicitSubmit(element) && !this.#isFromLabel(element)) {
      this.#pending = { element, action: describeAction(this.sink, 'click', element), x: 0, y: 0 };
      this.#endPress();
    }
  }

  #isFromLabel(element: Element): boolean {
    return this.#last?.element instanceof HTMLLabelElement && this.#last.element.control === element;
  }

  #noteChooser(event: Event): void {
    const input = targetOf(event);
    if (input && this.#last && matchesSelector(input, 'input[type=file]'))
      this.#chooserOpeners.set(input, this.#last.action);
  }

  #onChange(event: Event): void {
    const input = targetOf(event);
    if (!(input instanceof HTMLInputElement) || !input.files?.[0]) return;
    const action = { ...describeAction(this.sink, 'other', input) };
    action.control = this.#chooserOpeners.get(input)?.control ?? action.control;
    this.sink.record(input.files.length > 1 ? action : { ...action, gesture: 'upload', value: input.files[0].name });
  }
}

function withValue(action: DescribedAction, checked: boolean): DescribedAction {
  return action.note ? action : { ...action, value: String(checked) };
}

/** The control under the pointer, or else the outermost thing there that looks clickable, or else the element itself. */
function pressedElement(event: MouseEvent): Element | undefined {
  let target = targetOf(event);
  // A closed shadow root shows only its host.
  for (let inner = target; inner; ) {
    target = inner;
    const next: Element | null | undefined = shadowRootOf(inner)?.elementFromPoint(event.clientX, event.clientY);
    inner = next && next.getRootNode() === shadowRootOf(inner) ? next : undefined;
  }
  if (!target) return undefined;
  const ancestors = flatAncestors(target).toArray();
  const isControl = (each: Element) => CONTROLS.has(roleOf(each)) || matchesSelector(each, 'label, summary');
  return textFieldAround(target) ?? ancestors.find(isControl) ?? ancestors.find(isClickTarget) ?? target;
}

function isStep(element: Element): boolean {
  if (matchesSelector(element, `html, body:not([contenteditable]), ${VALUE_CONTROLS}`)) return false;
  const labelled = element instanceof HTMLLabelElement ? element.control : null;
  return !(labelled && isVisible(labelled)) && !isDisabled(element);
}

function noteOn(element: Element): DescribedAction['note'] {
  if (textFieldAround(element) === element && !matchesSelector(element, '[readonly]')) return 'focus';
  return isClickTarget(element) || matchesSelector(element, 'label, summary') ? undefined : 'plain';
}

/** Enter in a field clicks its form's button, and the focus stays in the field. */
function isImplicitSubmit(element: Element): boolean {
  const focused = focusedElement();
  return isSubmitButton(element) && focused !== element && focused instanceof HTMLInputElement;
}
