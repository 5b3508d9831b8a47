// Finds the options of comboboxes and list boxes, with or without ARIA roles.

import { bestMatch, normalizeLabel, offersToCreate } from '../../../common/fill/labels';
import { clip } from '../../../common/outline-line';
import type { ListState, Option } from '../../../protocol/page-calls/fill';
import { childElements, matchesSelector } from '../../dom';
import { flatAncestors, flatChildren, flatContains, flatElements, focusedElement } from '../../reading/flat-tree';
import { maskAndTidy, maskedData } from '../../reading/masking';
import { explicitNameOf, nameOf } from '../../reading/names';
import { gatherText, visibleText } from '../../reading/text';
import { isInline } from '../../reading/visibility';
import { elementOf, refOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { nextFrame } from '../timing';
import { hasAppeared, isShown, popupAround } from './popups';

const MAX_LISTED_OPTIONS = 20;
const MAX_SCREENS = 150;
const OPTION = /^(option|menuitem(radio|checkbox)?|treeitem)$/;
const LISTS = 'ul, ol, [role=listbox], [role=menu], [role=tree], [role=group]';
const BUTTONS = 'button, [role=button]';
const LOADING = /^(loading|searching|please wait)\b/i;

/**
 * Lists option labels for an error message.
 *
 * @param wasFiltered whether these are only what the list shows for the typed text
 */
export function describeOptions(labels: string[], wasFiltered = false): string {
  const scope = wasFiltered ? ' for the typed text' : '';
  if (labels.length === 0) return `It shows no options${scope}.`;
  const some = labels.slice(0, MAX_LISTED_OPTIONS).map((label) => JSON.stringify(clip(maskAndTidy(label), 60)));
  return `Its options${scope}: ${some.join(', ')}${labels.length > MAX_LISTED_OPTIONS ? ` and ${labels.length - MAX_LISTED_OPTIONS} more` : ''}.`;
}

/** Reads the state of a control's list, and looks for the option with exactly that label. */
export function readList(ref: string, label: string): ListState {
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
  const option = findExactOption(options, label);
  return {
    option: option && toOption(option, control, true),
    labels,
    isOpen: options.length > 0 || expanded === 'true',
    isLoading:
      control.ariaBusy === 'true' ||
      [...labels, ...listsOf(control).map(visibleText)].some((text) => LOADING.test(text)),
    filter: filter && refOf(filter),
  };
}

/** Scrolls through a virtual list in search of the exact label. Falls back to a partial match. */
export async function searchList(ref: string, label: string): Promise<Option | undefined> {
  const control = elementOf(ref);
  const [first] = optionsOf(control);
  const pane =
    first &&
    flatAncestors(first)
      .take(5)
      .find((each) => isScrollable(each) && !flatContains(each, control));
  for (let screen = 0; pane && screen < MAX_SCREENS; screen++) {
    const before = pane.scrollTop;
    pane.scrollTo({ top: screen === 0 ? 0 : before + pane.clientHeight, behavior: 'instant' });
    if (screen > 0 && pane.scrollTop === before) break;
    await nextFrame();
    const option = findExactOption(optionsOf(control), label);
    if (option) return toOption(option, control, true);
  }
  // A row without a role may be a "No results" message that quotes the typed text.
  const options = optionsOf(control).filter((each) => each.role || !/^no\b|\bnot found/i.test(labelOf(each)));
  const creator = options.find((each) => offersToCreate(labelOf(each), label));
  const option = creator ?? bestMatch(options, (each) => [labelOf(each), each.getAttribute('data-value') ?? ''], label);
  return option && toOption(option, control, option === creator);
}

/** Whether to close the list with Escape. False for an input that holds the choice, since Escape would empty it. */
export function isLeftOpen(ref: string): boolean {
  const control = elementOf(ref);
  const holdsChoice = control.matches('input:read-write') && textIn(control) !== '';
  return control.closest('[aria-expanded]')?.ariaExpanded === 'true' && !holdsChoice && optionsOf(control).length > 0;
}

export function optionsOf(control: Element): Element[] {
  const lists = listsOf(control);
  const isOption = (each: Element) => OPTION.test(each.role ?? '') && isShown(each);
  // Some widgets also give their chips the option role.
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

/** Whether an element is an innermost block with text. */
function isRow(element: Element): boolean {
  const isTextBlock = (each: Element) =>
    !isInline(each, getComputedStyle(each).display) && each.textContent.trim() !== '';
  return isTextBlock(element) && !childElements(element).some(isTextBlock);
}

/** Also compares the unmasked text, since a label that the person once typed is masked. */
function findExactOption(options: Element[], label: string): Element | undefined {
  const wanted = normalizeLabel(label);
  const matches = options.filter((each) =>
    [labelOf(each), each.textContent, each.querySelector(BUTTONS) ? nameOf(each, 'option') : ''].some(
      (text) => text !== '' && normalizeLabel(text) === wanted,
    ),
  );
  const enabled = matches.filter((each) => each.ariaDisabled !== 'true');
  return (
    enabled.find((each) => labelOf(each) === label) ?? enabled[0] ?? matches[0] ?? findByFirstLine(options, wanted)
  );
}

/** Matches by an option's first line. A second line may be a description, which is not part of the value. */
function findByFirstLine(options: Element[], wanted: string): Element | undefined {
  const isTitled = (option: Element) =>
    option instanceof HTMLElement && normalizeLabel(option.innerText.trim().split('\n')[0] ?? '') === wanted;
  const titled = options.filter((each) => normalizeLabel(each.textContent).startsWith(wanted) && isTitled(each));
  return titled.length === 1 ? titled[0] : undefined;
}

function toOption(option: Element, control: Element, isExact: boolean): Option {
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

/**
 * Whether the option is selected in a multi-select list. False for an editable input: its list may mark the highlighted
 * option as selected, so only its chips count.
 */
export function isChosenAmongSeveral(option: Element, control: Element): boolean {
  if (!isSelected(option) || control.matches('input:read-write')) return false;
  return flatAncestors(option).some((each) => each.ariaMultiSelectable === 'true');
}

/** An option's label, without the text of buttons inside it, such as "Pin" or "Remove". */
export function labelOf(option: Element): string {
  const textBesideButtons = (node: Node): string => {
    if (node instanceof Text) return maskedData(node);
    if (!(node instanceof Element) || matchesSelector(node, BUTTONS)) return ' ';
    return node.querySelector(BUTTONS) ? flatChildren(node).map(textBesideButtons).join('') : gatherText(node);
  };
  const own = option.querySelector(BUTTONS) && (explicitNameOf(option) || maskAndTidy(textBesideButtons(option)));
  return own || nameOf(option, 'option') || visibleText(option);
}

export const isSelected = (option: Element) => option.ariaSelected === 'true' || option.ariaChecked === 'true';

/** Whether the option has a check mark. `selected` and `active` are not used, since they can also mean highlighted. */
export function isTicked(option: Element, control: Element): boolean {
  if (option.ariaChecked) return option.ariaChecked === 'true';
  return rowOf(option, control).some((each) => matchesSelector(each, '.checked, .is-checked, [aria-checked=true]'));
}

/** An option and the wrappers that contain only it. A mark on a wider element belongs to a group or another option. */
function rowOf(option: Element, control: Element): Element[] {
  const row = [option];
  const text = normalizeLabel(option.textContent);
  for (const box of flatAncestors(option).drop(1).take(2)) {
    if (matchesSelector(box, LISTS) || flatContains(box, control)) break;
    const whole = normalizeLabel(box.textContent);
    // An option without a role is known by its text, to which its row may add a second line.
    const isItsRow =
      !option.role &&
      whole.startsWith(text) &&
      (matchesSelector(box, 'li, tr, label, a, button') || OPTION.test(box.role ?? ''));
    if (whole !== text && !isItsRow) break;
    row.push(box);
  }
  return row;
}

const isScrollable = (pane: Element) =>
  pane.scrollHeight > pane.clientHeight + 8 && /auto|scroll|hidden/.test(getComputedStyle(pane).overflowY);
