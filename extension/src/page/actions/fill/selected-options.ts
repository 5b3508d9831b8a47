// What a combobox shows as chosen. Many draw it beside their input, as text or as chips, and leave the input empty.

import { plain } from '../../../common/fill/labels';
import type { Option } from '../../../protocol/page-calls/fill';
import { fits } from '../../dom';
import { flatAncestors, flatChildren, flatContains, flatElements } from '../../reading/flat-tree';
import { tidy } from '../../reading/masking';
import { roleOf } from '../../reading/roles';
import { visibleText } from '../../reading/text';
import { elementOf, refOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { reaches } from '../aim';
import { centreOf, elementAt } from '../geometry';
import { isChosenAmongSeveral, isPlainList, isSelected, isTicked, labelOf, optionsOf } from './options';
import { isShown, noteWhatIsShown, popupAround } from './popups';

const TALLEST_FACE_PX = 160;
const ID_NAME = /((^|[_.[-])(id|code|key|value)|Id|ID|Code)]?$/;
const REMOVES = /remove|delete|close|dismiss|deselect/i;

/** What one fill of a control has seen, for reading it back. */
interface Choosing {
  readonly shownAtFirst: string[];
  /** For each wanted label that of its option, which may be longer. */
  readonly found: Map<string, string>;
  readonly offered: Set<string>;
  /** For each wanted label its option. */
  readonly options: Map<string, Element>;
}

const choosings = new WeakMap<Element, Choosing>();

/** Returns the labels of the chips that the control already has. */
export function beginChoosing(ref: string): string[] {
  const control = elementOf(ref);
  noteWhatIsShown();
  choosings.set(control, { shownAtFirst: textsOf(control), found: new Map(), offered: new Set(), options: new Map() });
  return chipLabels(ref);
}

export function chipLabels(ref: string): string[] {
  return chipsOf(elementOf(ref)).map((chip) => chip.label);
}

export function noteChoice(ref: string, wanted: string, option: Option, offered: string[]): void {
  const choosing = choosings.get(elementOf(ref));
  choosing?.found.set(wanted, plain(option.label));
  choosing?.options.set(wanted, elementOf(option.ref));
  for (const label of offered) choosing?.offered.add(plain(label));
}

/** What to click to drop a choice that is not wanted. A chip with no button for that goes with Backspace. */
export function strayChoice(ref: string, labels: string[]): { ref?: string; state: string } | undefined {
  const control = elementOf(ref);
  const stray = strayIn(control, labels);
  const remover = stray?.remover && refOf(stray.remover);
  return stray && { ref: remover, state: `${remover} ${chosenIn(control)}` };
}

function strayIn(control: Element, labels: string[]): { remover?: Element } | undefined {
  const wanted = labels.map((label) => choosings.get(control)?.found.get(label) ?? plain(label)).filter(Boolean);
  const isStray = (label: string) =>
    !wanted.some((each) => startsWithWords(each, plain(label)) && !isOther(control, plain(label), each));
  const option = optionsOf(control).find((each) => isChosenAmongSeveral(each, control) && isStray(labelOf(each)));
  if (option) return { remover: option };
  const chips = chipsOf(control);
  // A single choice can look like a chip, and the next one replaces it.
  return chips.length > 1 || wanted.length !== 1 ? chips.find((chip) => isStray(chip.label)) : undefined;
}

export function chosenIn(control: Element): string {
  return textsOf(control).join(', ');
}

export function showsChosen(control: Element, labels: string[]): boolean {
  const choosing = choosings.get(control);
  const whole = textsOf(control).map(plain);
  const texts = [...whole, ...whole.flatMap((text) => text.split(/\s*[,;]\s*/))];
  const shows = (label: string) => {
    const found = choosing?.found.get(label) ?? plain(label);
    const option = choosing?.options.get(label);
    if (texts.includes(found)) return true;
    if (!choosing || !option || isPlainList(control)) return false;
    // A picker may keep its caption, and only tick the option.
    if (isTicked(option, control)) return true;
    // Or it may show a part of the option, as in "+47", add a caption, or count. Another option is none of these.
    const isNew = (text: string) => !choosing.shownAtFirst.some((old) => plain(old) === text);
    const pieces = [...flatElements(option), option].flatMap((each) => [
      each.textContent,
      each.getAttribute('data-value') ?? '',
    ]);
    const standsForIt = (text: string) =>
      pieces.map(plain).includes(text) ||
      text.endsWith(` ${found}`) ||
      (isNew(text) && (hasWords(found, text) || hasWords(text, found) || isCount(text, wanted.length)));
    const others = texts.filter((text) => choosing.offered.has(text) && ![...choosing.found.values()].includes(text));
    return others.length === 0 && texts.some(standsForIt);
  };
  const wanted = labels.filter(Boolean);
  if (strayIn(control, labels)) return false;
  return wanted.length > 0 ? wanted.every(shows) : textIn(control) === '' && !showsOldChoice(control);
}

/** Whether the control plainly holds something that was on offer, as opposed to a caption that tells nothing. */
export function showsAnOption(ref: string): boolean {
  const control = elementOf(ref);
  return textsOf(control).some((text) => choosings.get(control)?.offered.has(plain(text)));
}

/** Whether a combobox that has been left holds the typed text, and shows no sign of needing an option. */
export function keepsFreeText(ref: string, text: string): boolean {
  const control = elementOf(ref);
  if (plain(textIn(control)) !== plain(text) || control.ariaInvalid === 'true') return false;
  if (control instanceof HTMLInputElement && control.validity.customError) return false;
  // A widget that sends the chosen option's id keeps it in a hidden field beside the text.
  const face = faceOf(control);
  const near = [...flatElements(face), face.previousElementSibling, face.nextElementSibling];
  const isIdField = (each: Element | null) =>
    each instanceof HTMLInputElement &&
    each.type === 'hidden' &&
    each.value === '' &&
    ID_NAME.test(each.name || each.id);
  return !near.some(isIdField);
}

/** An emptied input may still have a choice beside it, which only a placeholder would have replaced. */
function showsOldChoice(control: Element): boolean {
  const hasPlaceholder = flatElements(faceOf(control)).some((each) =>
    fits(each, '[class*=placeholder i], [data-placeholder], :placeholder-shown'),
  );
  return (
    chosenIn(control) !== '' && chosenIn(control) === choosings.get(control)?.shownAtFirst.join(', ') && !hasPlaceholder
  );
}

function isOther(control: Element, text: string, found: string): boolean {
  const offered = choosings.get(control)?.offered;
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
    const isApart =
      options.has(node) ||
      hints.includes(node) ||
      fits(node, 'label, legend, select, style, [aria-live], [role=status], [role=log]');
    if (isApart && !flatContains(node, control)) return [];
    const isDrawn = node.checkVisibility({ visibilityProperty: true }) || getComputedStyle(node).display === 'contents';
    return isDrawn ? flatChildren(node).flatMap(textsIn) : [];
  };
  return textsIn(faceOf(control))
    .map(tidy)
    .filter((text) => /[\p{L}\p{N}•]/u.test(text));
}

/** The box that a person takes for the control: around its input, and short of other fields. */
function faceOf(control: Element): Element {
  let face = control;
  if (!isTextField(control) && visibleText(control) !== '') return face;
  const isOtherField = (each: Element) =>
    !flatContains(each, control) &&
    !flatContains(control, each) &&
    (isTextField(each) || roleOf(each) === 'combobox') &&
    each.ariaHidden !== 'true' &&
    isShown(each);
  for (const around of flatAncestors(control).drop(1).take(4)) {
    if (fits(around, 'form, main, body, dialog') || around.getBoundingClientRect().height > TALLEST_FACE_PX) break;
    if (flatElements(around).some(isOtherField)) break;
    face = around;
  }
  return face;
}

function chipsOf(control: Element): { label: string; remover?: Element }[] {
  if (isPlainList(control)) return [];
  const face = faceOf(control);
  const options = new Set(optionsOf(control));
  const textOf = (chip: Element) => visibleText(chip).replace(/^[×✕✖]\s*|\s*(?:[×✕✖,;]|Remove item)$/g, '');
  const chips = new Map<Element, Element | undefined>();
  for (const each of flatElements(face)) {
    const names = `${each.ariaLabel} ${each.getAttribute('title')} ${each.getAttribute('class')}`;
    if (!REMOVES.test(names) || !isShown(each) || flatContains(each, control) || textOf(each) !== '') continue;
    // The button of an option deletes the option itself.
    if (flatAncestors(each).some((around) => options.has(around))) continue;
    const chip = flatAncestors(each).find((around) => textOf(around) !== '');
    if (chip && flatContains(face, chip) && !flatContains(chip, control) && !chips.has(chip)) chips.set(chip, each);
  }
  if (chips.size === 0 && isTextField(control)) {
    for (const each of control.parentElement?.querySelectorAll(':scope > [data-value]:not([role])') ?? []) {
      if (isShown(each) && !popupAround(each, control)) chips.set(each, undefined);
    }
  }
  return [...chips].map(([chip, remover]) => ({ label: textOf(chip), remover }));
}

/** What opens the list. The input of some controls is a single pixel, or lies under their placeholder. */
export function openerOf(ref: string): string {
  const control = elementOf(ref);
  const takesClick = (each: Element) => {
    if (!isShown(each) || each.getBoundingClientRect().width <= 12) return false;
    each.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    return reaches(each, elementAt(centreOf(each)));
  };
  const opener = flatAncestors(control).take(4).find(takesClick);
  return refOf(opener ?? control);
}
