import { isIrreversibleLabel, isPositional, quoted } from '../../common/recipes/names';
import type { ElementUse } from '../../protocol/page-calls/recipes';
import type { Control, Form } from '../../protocol/wire';
import { isSubmitButton } from '../actions/control-state';
import { controlsOf, stateOfToggle } from '../actions/fill/control';
import { matchesSelector } from '../dom';
import { focusedElement } from '../reading/flat-tree';
import { nameOf } from '../reading/names';
import { isVisible } from '../reading/visibility';
import { elementOf } from '../refs';
import { deepQuery } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { kindOf, receiverFor } from '../typing/receiver';
import { locatorsOf } from './locators';
import { optionsOf } from './options';
import { itemOf, MENUS, rowOf, sectionOf } from './rows';
import { traitsOf } from './traits';

// Describes a control for the journal, from which recipes are made.

const PRESSABLE = 'a[href], button, summary, [role=button], [role=link], [role=menuitem], [role=tab], [role=option]';
const BUTTONS = 'button, input, summary, [role=button], [class*=btn], [class*=button]';
const CHECKBOXES = 'input[type=checkbox], [role=checkbox], [role=switch]';
const SEARCH_FIELDS = '[type=search], [role=searchbox], [name=q], [name=query], [name=search], [name=keywords]';

/** Describes the element at `ref`, or else the focused one, for the journal. */
export function describeControl(use: ElementUse, ref?: string): Control | undefined {
  const used = ref === undefined ? focusedElement() : elementOf(ref);
  // The keys for a canvas that takes no focus go to the body.
  const element = use === 'type' && used === document.body ? deepQuery(document, 'canvas').find(isVisible) : used;
  if (!element || element === document.body) return undefined;
  if (use === 'drag') return dragEndOf(element);
  if (use === 'drop') return dropTargetOf(element);
  if (use === 'extract') return collectionOf(element);
  const control = controlOf(use === 'press' ? (element.closest(PRESSABLE) ?? toggleOf(element) ?? element) : element);
  return use === 'fill' ? { ...control, secret: controlsOf(element).some(isSecretField) } : control;
}

/** A section's title may pick a table or a list. Its rows differ from run to run, so their texts may not. */
function collectionOf(element: Element): Control {
  const title = element.querySelector(':scope > :is(caption, header, h1, h2, h3, h4, h5, h6)');
  const isInRows = (node: Text) => element.contains(node) && !title?.contains(node);
  return controlOf(element, itemOf(element, isInRows));
}

/** A locator finds a row only by the whole text of an element in it, and a card's title is often less. */
function dragEndOf(element: Element): Control {
  const { item, ...control } = controlOf(element);
  const inRow = [...(rowOf(element)?.querySelectorAll('*') ?? [])];
  const whole = new Set(inRow.map((each) => each.textContent.replace(/\s+/g, ' ').trim()));
  return { ...control, item: item && { ...item, texts: item.texts.filter((text) => whole.has(text)) } };
}

/** The columns of a board are told apart by their headings, since their other texts change. */
function dropTargetOf(element: Element): Control {
  const control = dragEndOf(element);
  const section = control.item ? undefined : sectionOf(element);
  const [heading] = section?.texts ?? [];
  if (!section || !heading || /[{}]/.test(heading)) return control;
  const byHeading = `${section.rows}:has(:text-is(${quoted(heading)})) ${section.inner}`.trim();
  const index = control.locators.findIndex(isPositional);
  return {
    ...control,
    item: section,
    locators: control.locators.toSpliced(index < 0 ? Infinity : index, 0, byHeading),
  };
}

/** A click on the label of a checkbox or a radio button is a click on that control. */
function toggleOf(element: Element): Element | undefined {
  const control = element.closest('label')?.control;
  return control && matchesSelector(control, '[type=checkbox], [type=radio]') && isVisible(control)
    ? control
    : undefined;
}

export function controlOf(element: Element, item = itemOf(element)): Control {
  return {
    locators: locatorsOf(element),
    traits: traitsOf(element),
    secret: isSecretField(element),
    furniture: matchesSelector(element, BUTTONS) || element.closest(MENUS) !== null,
    grave: hasIrreversibleLabel(element),
    form: formOf(element),
    item,
    options: optionsOf(element),
    checked: matchesSelector(element, CHECKBOXES) ? stateOfToggle(element) === 'true' : undefined,
  };
}

/** Whether a line break that is typed in the element is text, and not the Enter key. */
export function takesLineBreaks(ref: string): boolean {
  return /^(lines|rich|code)$/.test(kindOf(receiverFor(elementOf(ref))));
}

/** Whether pressing the element looks irreversible: by its label, or because it posts a form. Searches never do. */
export function looksIrreversible(element: Element): boolean {
  const form = formOf(element);
  return !form?.search && (hasIrreversibleLabel(element) || (form !== undefined && form.method === 'post'));
}

function formSentBy(element: Element): HTMLFormElement | null {
  if (isSubmitButton(element)) return element.form;
  return element instanceof HTMLInputElement && !/button|reset|checkbox|radio|file/.test(element.type)
    ? element.form
    : null;
}

function formOf(element: Element): Form | undefined {
  const form = formSentBy(element);
  if (!form) return undefined;
  // A field named "method" hides the form's property of that name.
  const method = element.getAttribute('formmethod') ?? form.getAttribute('method') ?? 'get';
  return { method: method.toLowerCase(), search: isSearch(form, element) };
}

/** A search field alone is not enough: a form may wrap a whole page, or also have a button that deletes. */
function isSearch(form: HTMLFormElement, element: Element): boolean {
  const lines = form.querySelectorAll('input:not([type]), [type=text], [type=search], [type=email]').length;
  if (lines > 2 || form.querySelector('textarea, [type=password], [type=file]')) return false;
  const words = nameOf(buttonOf(element));
  if (/^\W*(search|find)\b/i.test(words)) return true;
  if (form.closest('search, [role=search]')) return true;
  return form.querySelector(SEARCH_FIELDS) !== null && /^\W*(go|ok|submit|filter|$)/i.test(words);
}

function hasIrreversibleLabel(element: Element): boolean {
  return isIrreversibleLabel(nameOf(buttonOf(element), 'button'));
}

/** The button that the element triggers. For a field, that is its form's first submit button, which Enter presses. */
function buttonOf(element: Element): Element {
  if (isSubmitButton(element)) return element;
  return [...(formSentBy(element)?.querySelectorAll('button, input') ?? [])].find(isSubmitButton) ?? element;
}
