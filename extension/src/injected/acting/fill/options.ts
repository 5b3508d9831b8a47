// The options of ARIA comboboxes and list boxes.
import { clip } from '../../../seeing/line';
import { elementOf, refOf } from '../../refs';
import { textIn } from '../../secrets/controls';
import { flatAncestors, flatContains, flatElements } from '../../seeing/flat-tree';
import { tidy } from '../../seeing/masking';
import { nameOf } from '../../seeing/names';
import { visibleText } from '../../seeing/text';
import { isVisible } from '../../seeing/visibility';
import { nextFrame } from '../time';
import { bestMatch, plain } from './compare';

const LISTED = 20;
const MOST_SCREENS = 150;
const OPTION = /^(option|menuitemradio|treeitem)$/;

export type Found = { ref: string; isSelected: boolean } | { shown: string; isOpen: boolean };

/** The label of the option that was last found for each wanted value, which may be longer than the value. */
const labelsFound = new Map<string, string>();

export function listed(labels: string[]): string {
  if (labels.length === 0) return 'It shows no options.';
  const some = labels.slice(0, LISTED).map((label) => JSON.stringify(clip(tidy(label), 60)));
  return `Its options: ${some.join(', ')}${labels.length > LISTED ? ` and ${labels.length - LISTED} more` : ''}.`;
}

/** @param thorough whether to go through a list that draws only what is in view, and to take a partial match */
export async function findOption(ref: string, label: string, thorough: boolean): Promise<Found> {
  const control = elementOf(ref);
  const exact = () => optionsOf(control).find((option) => plain(labelOf(option)) === plain(label));
  const shown = optionsOf(control);
  let option = exact();
  const pane = thorough && !option && shown[0] && [...flatAncestors(shown[0]).take(4)].find(hidesRows);
  for (let screen = 0; pane && !option && screen < MOST_SCREENS; screen++) {
    const before = pane.scrollTop;
    pane.scrollTo({ top: screen === 0 ? 0 : before + pane.clientHeight, behavior: 'instant' });
    if (screen > 0 && pane.scrollTop === before) break;
    await nextFrame();
    option = exact();
  }
  if (thorough)
    option ??= bestMatch(optionsOf(control), (each) => [labelOf(each), each.getAttribute('data-value') ?? ''], label);
  if (!option)
    return { shown: listed(shown.map(labelOf)), isOpen: shown.length > 0 || control.ariaExpanded === 'true' };
  labelsFound.set(label, labelOf(option));
  return { ref: refOf(option), isSelected: isMultiple(option) && isSelected(option) };
}

/** The selected options of a multiple choice that are not among the wanted ones. */
export function strayOptions(ref: string, labels: string[]): string[] {
  const wanted = labels.map((label) => labelsFound.get(label));
  return optionsOf(elementOf(ref))
    .filter((option) => isMultiple(option) && isSelected(option) && !wanted.includes(labelOf(option)))
    .map(refOf);
}

/** What a combobox shows as chosen. Many draw it beside their input, and leave the input empty. */
export function chosenIn(control: Element): string {
  const selected = optionsOf(control).filter(isSelected).map(labelOf);
  if (control.role === 'listbox') return selected.join(', ');
  let text = textIn(control);
  for (const around of flatAncestors(control).take(4)) {
    if (text || around === document.body || around.querySelectorAll('[role=combobox]').length > 1) break;
    if (!around.querySelector('[role=option]')) text = visibleText(around);
  }
  const chips = textIn(control) ? '' : (control.parentElement?.parentElement?.innerText ?? '');
  return [text, ...(selected.length > 0 ? selected : [chips])]
    .filter((part, i) => part && (i === 0 || part !== text))
    .join(', ');
}

export function showsChosen(control: Element, label: string): boolean {
  const chosen = plain(chosenIn(control));
  const found = plain(labelsFound.get(label) ?? label);
  // An option may have a second line that the closed control leaves out.
  return label === '' ? textIn(control) === '' : chosen.includes(found) || chosen.includes(plain(label));
}

function optionsOf(control: Element): Element[] {
  const root = control.getRootNode() as Document | ShadowRoot;
  const owner = control.closest('[aria-controls], [aria-owns]');
  const ids = `${owner?.getAttribute('aria-controls') ?? ''} ${owner?.getAttribute('aria-owns') ?? ''}`.split(' ');
  const lists = control.role === 'listbox' ? [control] : ids.flatMap((id) => (id && root.getElementById(id)) || []);
  const within = (list?: Element) => [
    ...flatElements(list).filter((each) => OPTION.test(each.role ?? '') && isVisible(each)),
  ];
  if (lists.length > 0) return lists.flatMap(within);
  // A list that the control does not name is drawn over the page, unlike a list box that is a field of its own.
  const floats = (option: Element) =>
    flatAncestors(option)
      .take(8)
      .some((each) => /absolute|fixed/.test(getComputedStyle(each).position));
  const near = [...flatAncestors(control).take(3)].at(-1) ?? control;
  return within().filter(
    (option) => floats(option) || (near !== document.documentElement && flatContains(near, option)),
  );
}

const labelOf = (option: Element) => nameOf(option, 'option') || visibleText(option);
const isSelected = (option: Element) => option.ariaSelected === 'true' || option.ariaChecked === 'true';
const isMultiple = (option: Element) => option.closest('[aria-multiselectable=true]') !== null;
const hidesRows = (pane: Element) =>
  pane.scrollHeight > pane.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(pane).overflowY);

export function isExpanded(ref: string): boolean {
  const control = elementOf(ref);
  return (
    control.closest('[aria-expanded]')?.ariaExpanded === 'true' && !textIn(control) && optionsOf(control).length > 0
  );
}
