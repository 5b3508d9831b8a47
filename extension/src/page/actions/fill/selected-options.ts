// Reads what a combobox shows as chosen. Many show it beside their input, as text or chips, and leave the input empty.

import { normalizeLabel } from '../../../common/fill/labels';
import type { Option } from '../../../protocol/page-calls/fill';
import { matchesSelector } from '../../dom';
import { flatAncestors, flatChildren, flatContains, flatElements } from '../../reading/flat-tree';
import { maskAndTidy } from '../../reading/masking';
import { roleOf } from '../../reading/roles';
import { visibleText } from '../../reading/text';
import { elementOf, refOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { countsAsHit } from '../aim';
import { centreOf, elementAt } from '../geometry';
import { isChosenAmongSeveral, isPlainList, isSelected, isTicked, labelOf, optionsOf } from './options';
import { isShown, popupAround, recordShownElements } from './popups';

const MAX_WIDGET_HEIGHT_PX = 160;
const ID_NAME = /((^|[_.[-])(id|code|key|value)|Id|ID|Code)]?$/;
const REMOVE_BUTTON_NAME = /remove|delete|close|dismiss|deselect/i;

/** What was observed during one fill of a control, for checking the result. */
interface ChoiceState {
  readonly initialTexts: string[];
  /** For each wanted label, the label of the option that matched, which may be longer. */
  readonly found: Map<string, string>;
  readonly offered: Set<string>;
  /** For each wanted label, the option that matched. */
  readonly options: Map<string, Element>;
}

const choiceStates = new WeakMap<Element, ChoiceState>();

/** Starts a fill of the control. Returns the labels of the chips that it already has. */
export function beginChoosing(ref: string): string[] {
  const control = elementOf(ref);
  recordShownElements();
  choiceStates.set(control, {
    initialTexts: textsOf(control),
    found: new Map(),
    offered: new Set(),
    options: new Map(),
  });
  return chipLabels(ref);
}

export function chipLabels(ref: string): string[] {
  return chipsOf(elementOf(ref)).map((chip) => chip.label);
}

export function recordChoice(ref: string, wanted: string, option: Option, offered: string[]): void {
  const choiceState = choiceStates.get(elementOf(ref));
  choiceState?.found.set(wanted, normalizeLabel(option.label));
  choiceState?.options.set(wanted, elementOf(option.ref));
  for (const label of offered) choiceState?.offered.add(normalizeLabel(label));
}

/** The element to click to remove an unwanted choice. `ref` is absent for a chip that only Backspace removes. */
export function unwantedChoice(ref: string, labels: string[]): { ref?: string; state: string } | undefined {
  const control = elementOf(ref);
  const unwanted = findUnwantedChoice(control, labels);
  const removeButton = unwanted?.removeButton && refOf(unwanted.removeButton);
  return unwanted && { ref: removeButton, state: `${removeButton} ${chosenIn(control)}` };
}

function findUnwantedChoice(control: Element, labels: string[]): { removeButton?: Element } | undefined {
  const wanted = labels
    .map((label) => choiceStates.get(control)?.found.get(label) ?? normalizeLabel(label))
    .filter(Boolean);
  const isUnwanted = (label: string) =>
    !wanted.some(
      (each) => startsWithWords(each, normalizeLabel(label)) && !isOtherOption(control, normalizeLabel(label), each),
    );
  const option = optionsOf(control).find((each) => isChosenAmongSeveral(each, control) && isUnwanted(labelOf(each)));
  if (option) return { removeButton: option };
  const chips = chipsOf(control);
  // A single choice can look like a chip, but the next choice replaces it, so it need not be removed.
  return chips.length > 1 || wanted.length !== 1 ? chips.find((chip) => isUnwanted(chip.label)) : undefined;
}

export function chosenIn(control: Element): string {
  return textsOf(control).join(', ');
}

export function showsChosen(control: Element, labels: string[]): boolean {
  const choiceState = choiceStates.get(control);
  const whole = textsOf(control).map(normalizeLabel);
  const texts = [...whole, ...whole.flatMap((text) => text.split(/\s*[,;]\s*/))];
  const shows = (label: string) => {
    const found = choiceState?.found.get(label) ?? normalizeLabel(label);
    const option = choiceState?.options.get(label);
    if (texts.includes(found)) return true;
    if (!choiceState || !option || isPlainList(control)) return false;
    // A picker may keep its caption, and only tick the option.
    if (isTicked(option, control)) return true;
    // Or it may show a part of the option ("+47"), add a caption, or show a count. It must not show another option.
    const isNew = (text: string) => !choiceState.initialTexts.some((old) => normalizeLabel(old) === text);
    const pieces = [...flatElements(option), option].flatMap((each) => [
      each.textContent,
      each.getAttribute('data-value') ?? '',
    ]);
    const representsOption = (text: string) =>
      pieces.map(normalizeLabel).includes(text) ||
      text.endsWith(` ${found}`) ||
      (isNew(text) && (hasWords(found, text) || hasWords(text, found) || isCount(text, wanted.length)));
    const others = texts.filter(
      (text) => choiceState.offered.has(text) && ![...choiceState.found.values()].includes(text),
    );
    return others.length === 0 && texts.some(representsOption);
  };
  const wanted = labels.filter(Boolean);
  if (findUnwantedChoice(control, labels)) return false;
  return wanted.length > 0 ? wanted.every(shows) : textIn(control) === '' && !showsOldChoice(control);
}

/** Whether the control shows one of the offered options, as opposed to a generic caption. */
export function showsAnOption(ref: string): boolean {
  const control = elementOf(ref);
  return textsOf(control).some((text) => choiceStates.get(control)?.offered.has(normalizeLabel(text)));
}

/** Whether a combobox still holds the typed text after blur, and shows no sign of requiring an option. */
export function keepsFreeText(ref: string, text: string): boolean {
  const control = elementOf(ref);
  if (normalizeLabel(textIn(control)) !== normalizeLabel(text) || control.ariaInvalid === 'true') return false;
  if (control instanceof HTMLInputElement && control.validity.customError) return false;
  // A widget that sends the chosen option's id keeps it in a hidden field beside the text.
  const widget = widgetBoxOf(control);
  const near = [...flatElements(widget), widget.previousElementSibling, widget.nextElementSibling];
  const isIdField = (each: Element | null) =>
    each instanceof HTMLInputElement &&
    each.type === 'hidden' &&
    each.value === '' &&
    ID_NAME.test(each.name || each.id);
  return !near.some(isIdField);
}

/** Whether the old choice is still shown beside an emptied input. A cleared control would show a placeholder. */
function showsOldChoice(control: Element): boolean {
  const hasPlaceholder = flatElements(widgetBoxOf(control)).some((each) =>
    matchesSelector(each, '[class*=placeholder i], [data-placeholder], :placeholder-shown'),
  );
  return (
    chosenIn(control) !== '' &&
    chosenIn(control) === choiceStates.get(control)?.initialTexts.join(', ') &&
    !hasPlaceholder
  );
}

function isOtherOption(control: Element, text: string, found: string): boolean {
  const offered = choiceStates.get(control)?.offered;
  return text !== found && (!offered?.size || offered.has(text));
}

function hasWords(text: string, words: string): boolean {
  const spaced = (each: string) => ` ${each.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
  return spaced(words).trim() !== '' && spaced(text).includes(spaced(words));
}

/** Whether a text counts the choices, as "2 selected" and "Tags (2)" do. */
const isCount = (text: string, count: number) => new RegExp(`^${count}( \\D+| of \\d+.*)?$|\\(${count}\\)$`).test(text);

function startsWithWords(text: string, start: string): boolean {
  return start !== '' && text.startsWith(start) && !/[\p{L}\p{N}]/u.test(text.charAt(start.length));
}

function textsOf(control: Element): string[] {
  const options = new Set(optionsOf(control));
  if (isPlainList(control)) return [...options].filter(isSelected).map(labelOf);
  const hints = (textIn(control) !== '' && control.ariaDescribedByElements) || [];
  const textsIn = (node: Node): string[] => {
    if (!(node instanceof Element)) return node instanceof Text ? [node.data] : [];
    if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement)
      return node === control ? [node.value] : [];
    const isExcluded =
      options.has(node) ||
      hints.includes(node) ||
      matchesSelector(node, 'label, legend, select, style, [aria-live], [role=status], [role=log]');
    if (isExcluded && !flatContains(node, control)) return [];
    const isDrawn = node.checkVisibility({ visibilityProperty: true }) || getComputedStyle(node).display === 'contents';
    return isDrawn ? flatChildren(node).flatMap(textsIn) : [];
  };
  return textsIn(widgetBoxOf(control))
    .map(maskAndTidy)
    .filter((text) => /[\p{L}\p{N}•]/u.test(text));
}

/** The box that looks like the control: the widest small ancestor of its input that contains no other field. */
function widgetBoxOf(control: Element): Element {
  let widget = control;
  if (!isTextField(control) && visibleText(control) !== '') return widget;
  const isOtherField = (each: Element) =>
    !flatContains(each, control) &&
    !flatContains(control, each) &&
    (isTextField(each) || roleOf(each) === 'combobox') &&
    each.ariaHidden !== 'true' &&
    isShown(each);
  for (const around of flatAncestors(control).drop(1).take(4)) {
    if (
      matchesSelector(around, 'form, main, body, dialog') ||
      around.getBoundingClientRect().height > MAX_WIDGET_HEIGHT_PX
    )
      break;
    if (flatElements(around).some(isOtherField)) break;
    widget = around;
  }
  return widget;
}

function chipsOf(control: Element): { label: string; removeButton?: Element }[] {
  if (isPlainList(control)) return [];
  const widget = widgetBoxOf(control);
  const options = new Set(optionsOf(control));
  const textOf = (chip: Element) => visibleText(chip).replace(/^[×✕✖]\s*|\s*(?:[×✕✖,;]|Remove item)$/g, '');
  const chips = new Map<Element, Element | undefined>();
  for (const each of flatElements(widget)) {
    const names = `${each.ariaLabel} ${each.getAttribute('title')} ${each.getAttribute('class')}`;
    if (!REMOVE_BUTTON_NAME.test(names) || !isShown(each) || flatContains(each, control) || textOf(each) !== '')
      continue;
    // A remove button inside an option deletes the option itself, so it is not a chip's button.
    if (flatAncestors(each).some((around) => options.has(around))) continue;
    const chip = flatAncestors(each).find((around) => textOf(around) !== '');
    if (chip && flatContains(widget, chip) && !flatContains(chip, control) && !chips.has(chip)) chips.set(chip, each);
  }
  if (chips.size === 0 && isTextField(control)) {
    for (const each of control.parentElement?.querySelectorAll(':scope > [data-value]:not([role])') ?? []) {
      if (isShown(each) && !popupAround(each, control)) chips.set(each, undefined);
    }
  }
  return [...chips].map(([chip, removeButton]) => ({ label: textOf(chip), removeButton }));
}

/** The element to click to open the list. Some controls' input is a single pixel, or lies under their placeholder. */
export function openerOf(ref: string): string {
  const control = elementOf(ref);
  const takesClick = (each: Element) => {
    if (!isShown(each) || each.getBoundingClientRect().width <= 12) return false;
    each.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    return countsAsHit(each, elementAt(centreOf(each)));
  };
  const opener = flatAncestors(control).take(4).find(takesClick);
  return refOf(opener ?? control);
}
