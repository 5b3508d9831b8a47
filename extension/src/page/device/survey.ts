import { intersection } from '../../common/box';
import { selectionOf } from '../../common/devices/text-range';
import type { Field } from '../../protocol/device-messages';
import type { Survey } from '../../protocol/page-calls/device';
import type { Box } from '../../protocol/page-calls/reading';
import { containsNode, matchesSelector } from '../dom';
import { CODE_EDITOR_ROOTS, codeEditorOf } from '../reading/editors';
import { frameMatrix } from '../reading/frame-matrix';
import { nameOf } from '../reading/names';
import { deepQuery, isTextField } from '../secrets/controls';
import { secretKindOf } from '../secrets/fields';
import { hasFocus, idOf } from './field-ids';

// Lists the fields and frames that a person can see in this document, for a device to put its own inputs over them.

const MAX_FIELDS = 100;
const MAX_OPTIONS = 1000;
const MAX_LABEL_LENGTH = 200;
const MIN_SIDE_PX = 4;
/** How far from an edge of the focused field to look for a button or a header that lies over it. */
const EDGE_OFFSETS_PX = [60, 52, 44, 36, 28, 20, 12, 4];
const COPIED_ATTRIBUTES = [
  'inputmode',
  'autocomplete',
  'autocapitalize',
  'enterkeyhint',
  'placeholder',
  'pattern',
  'min',
  'max',
  'step',
  'accept',
  'capture',
  'multiple',
];

export function survey(): Survey {
  const { offsetLeft: x = 0, offsetTop: y = 0, width = 0, height = 0 } = visualViewport ?? {};
  // In a frame, the visual viewport has the frame's size.
  const viewport = { x, y, width, height };
  const isSeen = (element: Element) => isUncovered(element, viewport);
  const all = deepQuery(
    document,
    `input, textarea, select, [contenteditable], iframe, frame, ${CODE_EDITOR_ROOTS}`,
  ) as HTMLElement[];
  const frames = all.filter((each): each is HTMLIFrameElement => /^i?frame$/.test(each.localName)).filter(isSeen);
  const fields = globalThis.batonWatcher ? all.filter(needsNativeInput).filter(isSeen).slice(0, MAX_FIELDS) : [];
  return {
    index: indexIn(parent, window),
    size: { width: innerWidth, height: innerHeight },
    viewport,
    fields: fields.map(describe),
    frames: frames.map((frame) => {
      const { a, b, c, d, e, f } = frameMatrix(frame);
      const index = indexIn(window, frame.contentWindow);
      return { index, width: frame.clientWidth, height: frame.clientHeight, matrix: [a, b, c, d, e, f] };
    }),
  };
}

function indexIn(owner: Window, frame: Window | null): number {
  return Array.from({ length: owner.length }, (_, index) => owner[index]).indexOf(frame ?? undefined);
}

/** Other controls, such as checkboxes and sliders, are drawn in the picture and take taps. */
function needsNativeInput(element: HTMLElement): boolean {
  if (matchesSelector(element, ':disabled, [readonly]')) return false;
  const codeEditor = codeEditorOf(element);
  // A code editor takes its keys in a hidden element.
  if (codeEditor) return codeEditor.root === element;
  return isTextField(element) || matchesSelector(element, 'select, input[type=file], input[type=color]');
}

/** Opacity is ignored on purpose: many code fields and styled selects are transparent controls over a drawing. */
function isUncovered(element: Element, viewport: Box): boolean {
  const { x, y, width, height } = intersection(element.getBoundingClientRect(), viewport);
  if (width < MIN_SIDE_PX || height < MIN_SIDE_PX) return false;
  return [0.5, 0.15, 0.85].some((share) => isHitAt(element, x + width * share, y + height * share));
}

function isHitAt(element: Element, x: number, y: number): boolean {
  const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
  return containsNode(element, hit) || (hit?.closest('label')?.control === element && element.checkVisibility());
}

/** The focused field's native input is opaque, and must not hide a "show password" button or a sticky header. */
function uncoveredPartOf(field: HTMLElement): Box {
  const { x, y, width, height } = field.getBoundingClientRect();
  const coveredDepth = (side: number, isHit: (offset: number) => boolean) =>
    (EDGE_OFFSETS_PX.find((offset) => offset < side / 2 && !isHit(offset)) ?? -4) + 4;
  const middle = Math.min(Math.max(y + height / 2, 1), innerHeight - 1);
  const right = coveredDepth(
    width,
    (offset) => x + width - offset > innerWidth || isHitAt(field, x + width - offset, middle),
  );
  const top = coveredDepth(height, (offset) => y + offset < 0 || isHitAt(field, x + width / 2, y + offset));
  return { x, y: y + top, width: width - right, height: height - top };
}

function describe(field: HTMLElement): Field {
  const isFocused = hasFocus(field);
  const { x, y, width, height } = isFocused ? uncoveredPartOf(field) : field.getBoundingClientRect();
  const isControl = matchesSelector(field, 'input, textarea, select');
  const type = field instanceof HTMLInputElement ? field.type : isControl ? field.localName : 'editor';
  return {
    id: idOf(field),
    box: { x, y, width, height },
    type,
    label: (
      nameOf(codeEditorOf(field)?.input ?? field) ||
      (/^[\w -]+$/.exec(field.getAttribute('name') ?? '')?.[0] ?? '')
    ).slice(0, MAX_LABEL_LENGTH),
    attributes: attributesOf(field),
    value: shownValueOf(field),
    selection: isFocused && field instanceof HTMLTextAreaElement ? selectionOf(field) : undefined,
    options: field instanceof HTMLSelectElement ? optionsOf(field) : undefined,
    isFocused,
  };
}

function attributesOf(field: HTMLElement): Field['attributes'] {
  const own = COPIED_ATTRIBUTES.filter((name) => field.hasAttribute(name));
  const attributes = Object.fromEntries(own.map((name) => [name, field.getAttribute(name) ?? '']));
  // A phone offers a code from a text message only to a field that says that it wants one.
  if (secretKindOf(field) === 'one_time_code') attributes.autocomplete = 'one-time-code';
  return attributes;
}

/** The computer would not show a password either. */
function shownValueOf(field: HTMLElement): string | undefined {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
  return field.type === 'file' || (field.type === 'password' && field.value !== '') ? undefined : field.value;
}

function optionsOf(select: HTMLSelectElement): Field['options'] {
  const offered = [...select.options].filter((option) => option.selected || !option.hidden);
  return offered.slice(0, MAX_OPTIONS).map((option) => ({
    index: option.index,
    label: option.label.slice(0, MAX_LABEL_LENGTH),
    group: option.closest('optgroup')?.label,
    disabled: option.matches(':disabled'),
    selected: option.selected,
  }));
}
