// The options of comboboxes and list boxes, with ARIA roles or without.

import { bestMatch, offersToCreate, plain } from '../../../common/fill/labels';
import { clip } from '../../../common/outline-line';
import type { List, Option } from '../../../protocol/page-calls/fill';
import { elementsIn, fits } from '../../dom';
import { flatAncestors, flatChildren, flatContains, flatElements, focusedElement } from '../../reading/flat-tree';
import { dataOf, tidy } from '../../reading/masking';
import { givenNameOf, nameOf } from '../../reading/names';
import { gatherText, visibleText } from '../../reading/text';
import { isInline } from '../../reading/visibility';
import { elementOf, refOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { nextFrame } from '../timing';
import { hasAppeared, isShown, popupAround } from './popups';

const LISTED = 20;
const MOST_SCREENS = 150;
const OPTION = /^(option|menuitem(radio|checkbox)?|treeitem)$/;
const LISTS = 'ul, ol, [role=listbox], [role=menu], [role=tree], [role=group]';
const BUTTONS = 'button, [role=button]';
const LOADING = /^(loading|searching|please wait)\b/i;

/** @param wasFiltered whether these are only what the list shows for the typed text */
export function listed(labels: string[], wasFiltered = false): string {
  const scope = wasFiltered ? ' for the typed text' : '';
  if (labels.length === 0) return `It shows no options${scope}.`;
  const some = labels.slice(0, LISTED).map((label) => JSON.stringify(clip(tidy(label), 60)));
  return `Its options${scope}: ${some.join(', ')}${labels.length > LISTED ? ` and ${labels.length - LISTED} more` : ''}.`;
}

/** Looks for the option with exactly that label. */
export function lookAtList(ref: string, label: string): List {
  const control = elementOf(ref);
  const options = optionsOf(control);
  const labels = options.map(labelOf);
  const expanded = flatAncestors(control)
    .take(4)
    .find((each) => each.ariaExpanded)?.ariaExpanded;
  const focused = focusedElement();
  const popup = options[0] && popupAround(options[0], control);
  const isFilter = (each: Element) => each !== control && isTextField(each) && hasAppeared(each);
  const inPopup = popup ? flatElements(popup).find((each) => isFilter(each) && isShown(each)) : undefined;
  const filter = focused && isFilter(focused) ? focused : inPopup;
  const option = exactly(options, label);
  return {
    option: option && told(option, control, true),
    labels,
    isOpen: options.length > 0 || expanded === 'true',
    isLoading:
      control.ariaBusy === 'true' ||
      [...labels, ...listsOf(control).map(visibleText)].some((text) => LOADING.test(text)),
    filter: filter && refOf(filter),
  };
}

/** Goes through a list that draws only what is in view, and in the end settles for a partial match. */
export async function searchList(ref: string, label: string): Promise<Option | undefined> {
  const control = elementOf(ref);
  const [first] = optionsOf(control);
  const pane =
    first &&
    flatAncestors(first)
      .take(5)
      .find((each) => hidesRows(each) && !flatContains(each, control));
  for (let screen = 0; pane && screen < MOST_SCREENS; screen++) {
    const before = pane.scrollTop;
    pane.scrollTo({ top: screen === 0 ? 0 : before + pane.clientHeight, behavior: 'instant' });
    if (screen > 0 && pane.scrollTop === before) break;
    await nextFrame();
    const option = exactly(optionsOf(control), label);
    if (option) return told(option, control, true);
  }
  // A row without a role may be a message that quotes what was typed.
  const options = optionsOf(control).filter((each) => each.role || !/^no\b|\bnot found/i.test(labelOf(each)));
  const creator = options.find((each) => offersToCreate(labelOf(each), label));
  const option = creator ?? bestMatch(options, (each) => [labelOf(each), each.getAttribute('data-value') ?? ''], label);
  return option && told(option, control, option === creator);
}

/** Escape would also empty an input that holds the choice. */
export function isLeftOpen(ref: string): boolean {
  const control = elementOf(ref);
  const holdsChoice = control.matches('input:read-write') && textIn(control) !== '';
  return control.closest('[aria-expanded]')?.ariaExpanded === 'true' && !holdsChoice && optionsOf(control).length > 0;
}

export function optionsOf(control: Element): Element[] {
  const lists = listsOf(control);
  const isOption = (each: Element) => OPTION.test(each.role ?? '') && isShown(each);
  // Some widgets call their chips options too.
  const isChip = (each: Element) => isSelected(each) && each.querySelector('button') && !popupAround(each, control);
  const named = lists.flatMap((list) => [
    ...flatElements(list).filter(
      (each) => isOption(each) && !(list !== control && flatContains(list, control) && isChip(each)),
    ),
  ]);
  if (named.length > 0) return named;
  const isOpen = control.closest('[aria-expanded=true]') !== null;
  const elements = [...flatElements()];
  const options = elements.filter(
    (each) => isOption(each) && !isChip(each) && (hasAppeared(each) || (isOpen && popupAround(each, control))),
  );
  const floating = options.filter((each) => popupAround(each, control));
  if (options.length > 0 && (floating.length > 0 || isOpen || !control.ariaExpanded)) {
    return floating.length > 0 ? floating : options;
  }
  if (control.ariaExpanded === 'false') return [];
  const popups = isOpen ? lists.flatMap((list) => popupAround(list, control) ?? []) : [];
  const candidates =
    popups.length > 0 ? popups.flatMap((popup) => [...flatElements(popup)]) : elements.filter(hasAppeared);
  return candidates.filter((each) => isShown(each) && isRow(each) && popupAround(each, control));
}

/** A list box that is always open, and whose selected options are its value. */
export const isPlainList = (control: Element) => control.role === 'listbox' && !control.ariaExpanded;

function listsOf(control: Element): Element[] {
  if (isPlainList(control)) return [control];
  const root = control.getRootNode() as Document | ShadowRoot;
  const owner = control.closest('[aria-controls], [aria-owns]');
  const ids = `${owner?.getAttribute('aria-controls') ?? ''} ${owner?.getAttribute('aria-owns') ?? ''}`.split(' ');
  return ids.flatMap((id) => (id && root.getElementById(id)) || []);
}

/** The innermost block with text. */
function isRow(element: Element): boolean {
  const isTextBlock = (each: Element) =>
    !isInline(each, getComputedStyle(each).display) && each.textContent.trim() !== '';
  return isTextBlock(element) && !elementsIn(element).some(isTextBlock);
}

/** The text as it is drawn counts too, since a label that the person once typed is masked. */
function exactly(options: Element[], label: string): Element | undefined {
  const wanted = plain(label);
  const matches = options.filter((each) =>
    [labelOf(each), each.textContent, each.querySelector(BUTTONS) ? nameOf(each, 'option') : ''].some(
      (text) => text !== '' && plain(text) === wanted,
    ),
  );
  const enabled = matches.filter((each) => each.ariaDisabled !== 'true');
  return enabled.find((each) => labelOf(each) === label) ?? enabled[0] ?? matches[0] ?? byFirstLine(options, wanted);
}

/** An option may explain itself in a second line, which is no part of its value. */
function byFirstLine(options: Element[], wanted: string): Element | undefined {
  const isTitled = (option: Element) =>
    option instanceof HTMLElement && plain(option.innerText.trim().split('\n')[0] ?? '') === wanted;
  const titled = options.filter((each) => plain(each.textContent).startsWith(wanted) && isTitled(each));
  return titled.length === 1 ? titled[0] : undefined;
}

function told(option: Element, control: Element, isExact: boolean): Option {
  return {
    ref: refOf(option),
    label: labelOf(option),
    isChosen:
      (isPlainList(control) && isSelected(option)) ||
      isChosenAmongSeveral(option, control) ||
      isTicked(option, control),
    isExact,
  };
}

/** A list that is filtered by typing may call its highlighted option selected. There the chips tell what is chosen. */
export function isChosenAmongSeveral(option: Element, control: Element): boolean {
  if (!isSelected(option) || control.matches('input:read-write')) return false;
  return flatAncestors(option).some((each) => each.ariaMultiSelectable === 'true');
}

/** The buttons in an option, such as "Pin" or "Remove", are no part of its label. */
export function labelOf(option: Element): string {
  const textBesideButtons = (node: Node): string => {
    if (node instanceof Text) return dataOf(node);
    if (!(node instanceof Element) || fits(node, BUTTONS)) return ' ';
    return node.querySelector(BUTTONS) ? flatChildren(node).map(textBesideButtons).join('') : gatherText(node);
  };
  const own = option.querySelector(BUTTONS) && (givenNameOf(option) || tidy(textBesideButtons(option)));
  return own || nameOf(option, 'option') || visibleText(option);
}

export const isSelected = (option: Element) => option.ariaSelected === 'true' || option.ariaChecked === 'true';

/** Unlike `selected` and `active`, a tick does not also stand for the highlight. */
export function isTicked(option: Element, control: Element): boolean {
  if (option.ariaChecked) return option.ariaChecked === 'true';
  return rowOf(option, control).some((each) => fits(each, '.checked, .is-checked, [aria-checked=true]'));
}

/** An option and the boxes around it that are its alone. A mark on anything wider is a group's or another option's. */
function rowOf(option: Element, control: Element): Element[] {
  const row = [option];
  const text = plain(option.textContent);
  for (const box of flatAncestors(option).drop(1).take(2)) {
    if (fits(box, LISTS) || flatContains(box, control)) break;
    const whole = plain(box.textContent);
    // An option without a role is known by its text, to which its row may add a second line.
    const isItsRow =
      !option.role && whole.startsWith(text) && (fits(box, 'li, tr, label, a, button') || OPTION.test(box.role ?? ''));
    if (whole !== text && !isItsRow) break;
    row.push(box);
  }
  return row;
}

const hidesRows = (pane: Element) =>
  pane.scrollHeight > pane.clientHeight + 8 && /auto|scroll|hidden/.test(getComputedStyle(pane).overflowY);
