import { MASK } from '../../common/secrets/mask';
import { matchesSelector } from '../dom';
import { isEditor } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { codeEditorOf, editorTextOf, isCodeEditorRoot } from './editors';
import { mask, maskAndTidy, maskedAttribute } from './masking';
import { roleOf } from './roles';

// Reads the states, values and options that the outline prints for an element.

/** Input types whose value has a format that an agent needs to know. */
const PRINTED_TYPES = new Set(['color', 'date', 'datetime-local', 'file', 'month', 'password', 'time', 'week']);
const STYLED_STATE = /(?:^|\s|(?<!not?|non|un|has|if|when)[_-])(disabled|selected)(?=\s|$)/;
const STYLED_ROW = /(?:^|\s|(?<!not?|non|un|has|if|when)[_-])(disabled|selected|current)(?![a-z:])/;
const VALUELESS_TYPES = new Set(['button', 'checkbox', 'image', 'radio', 'reset', 'submit']);

/** The states that are useful to an agent, as they are printed between brackets. */
export function statesOf(element: Element, role: string): string[] {
  const states: string[] = [];
  const add = (state: string, applies: unknown) => applies && states.push(state);
  // Reads the attribute names once, since DOM calls are slow and most rows and buttons have no ARIA states.
  const attributes = element.getAttributeNames();
  const attribute = (name: string) => (attributes.includes(name) ? element.getAttribute(name) : null);
  const isTrue = (name: string) => attribute(name) === 'true';
  // Compares with `true`, since a form's field of the same name would hide the property.
  const has = (property: string) => Reflect.get(element, property) === true;
  const input = element instanceof HTMLInputElement ? element : undefined;

  if (role === 'heading') states.push(`level=${Number(element.ariaLevel ?? element.localName[1]) || 2}`);
  add(`level=${Number(attribute('aria-level'))}`, role !== 'heading' && Number(attribute('aria-level')) > 1);
  add('header', role === 'row' && isHeaderRow(element));
  if (input && PRINTED_TYPES.has(input.type)) states.push(`type=${input.type}`);
  add('multiline', role === 'textbox' && (element.localName === 'textarea' || isTrue('aria-multiline')));
  if (role === 'textbox') states.push(...partialTextStatesOf(element));
  if (!isSecretField(element)) {
    const isNative = input?.type === 'checkbox' || input?.type === 'radio';
    const isMixed = isNative ? input.type === 'checkbox' && input.indeterminate : attribute('aria-checked') === 'mixed';
    add(isMixed ? 'checked=mixed' : 'checked', isMixed || (isNative ? input.checked : isTrue('aria-checked')));
    states.push(...validityOf(element));
  }
  const date = role.endsWith('cell') && /^\d{4}-\d\d-\d\d$/.exec(attribute('data-date') ?? '');
  if (date) states.push(`date=${date[0]}`);
  add('pressed', isTrue('aria-pressed'));
  add('selected', isTrue('aria-selected'));
  add('current', attribute('aria-current') && attribute('aria-current') !== 'false');
  const expanded = expansionOf(element);
  add(expanded ? 'expanded' : 'collapsed', expanded || (expanded === false && role !== 'combobox'));
  add('disabled', isTrue('aria-disabled') || ('disabled' in element && matchesSelector(element, ':disabled')));
  // Many pages show these by a class alone.
  const styled = (/^(row|listitem)$/.test(role) ? STYLED_ROW : STYLED_STATE).exec(attribute('class') ?? '')?.[1];
  add(`styled ${styled}`, styled && !states.includes(styled) && !attributes.includes(`aria-${styled}`));
  add('readonly', isTrue('aria-readonly') || has('readOnly'));
  add('required', isTrue('aria-required') || has('required'));
  add('multiple', isTrue('aria-multiselectable') || has('multiple'));
  add('busy', isTrue('aria-busy'));
  const sort = attribute('aria-sort');
  if (sort === 'ascending' || sort === 'descending') states.push(`sort=${sort}`);
  if (role === 'slider' || role === 'spinbutton') states.push(...boundsOf(element));
  return states;
}

/** A warning for a code editor whose whole text cannot be read. */
export function partialTextStatesOf(element: Element): string[] {
  const read = isCodeField(element) ? editorTextOf(element) : undefined;
  if (!read || read.isWhole) return [];
  return [
    `partial: only the ${read.text.split('\n').length} drawn lines can be read, perhaps wrapped. There may be more, and a fill replaces the whole text`,
  ];
}

/** A code editor, or the field in it that takes the keys. */
export function isCodeField(element: Element): boolean {
  if (element.localName !== 'textarea' && !isEditor(element)) return isCodeEditorRoot(element);
  return codeEditorOf(element)?.input === element;
}

/** A field's value, masked. Undefined for an element that is not a field. */
export function fieldValueOf(element: Element): string | undefined {
  const value = rawValueOf(element);
  const field = (isCodeEditorRoot(element) && codeEditorOf(element)?.input) || element;
  if (!isSecretField(field)) return value && mask(value);
  return value === '' ? '' : MASK;
}

/** The labels that a native select or a datalist offers. */
export function optionsOf(element: Element): string[] {
  const source = element instanceof HTMLInputElement ? element.list : element;
  if (!(source instanceof HTMLSelectElement || source instanceof HTMLDataListElement)) return [];
  return [...source.options]
    .filter((option) => !option.disabled && (source instanceof HTMLDataListElement || isOffered(option)))
    .map((option) => maskAndTidy(option.label || option.value))
    .filter(Boolean);
}

/** A select whose choices depend on another field often hides the options that do not apply. */
export function isOffered(option: HTMLOptionElement): boolean {
  const group = option.parentElement instanceof HTMLOptGroupElement ? [option.parentElement] : [];
  return [option, ...group].every((each) => getComputedStyle(each).display !== 'none');
}

function rawValueOf(element: Element): string | undefined {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return [...(element.files ?? [])].map((file) => file.name).join(', ');
    return VALUELESS_TYPES.has(element.type) ? undefined : element.value;
  }
  if (isCodeField(element)) return editorTextOf(element)?.text;
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  if (element instanceof HTMLElement && isEditor(element)) return element.innerText.trim();
  if (element instanceof HTMLMeterElement) return String(element.value);
  if (element instanceof HTMLProgressElement)
    return element.position < 0 ? '' : `${Math.round(element.position * 100)}%`;
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
}

function isHeaderRow({ lastElementChild: cell }: Element): boolean {
  return cell !== null && roleOf(cell) === 'columnheader';
}

function expansionOf(element: Element): boolean | undefined {
  const parent = element.localName === 'summary' && element.parentElement;
  if (parent instanceof HTMLDetailsElement) return parent.open;
  return element.ariaExpanded ? element.ariaExpanded === 'true' : undefined;
}

/**
 * Includes the browser's validation message. It is shown outside the page, and is the only sign of why a form failed.
 */
function validityOf(element: Element): string[] {
  if ('validationMessage' in element && matchesSelector(element, ':user-invalid')) {
    return [`invalid=${JSON.stringify(maskAndTidy(String(element.validationMessage)).slice(0, 200))}`];
  }
  return element.ariaInvalid && element.ariaInvalid !== 'false' ? ['invalid'] : [];
}

function boundsOf(element: Element): string[] {
  return ['min', 'max'].flatMap((bound) => {
    const value = Number.parseFloat(
      maskedAttribute(element, bound) ?? maskedAttribute(element, `aria-value${bound}`) ?? '',
    );
    return Number.isFinite(value) ? [`${bound}=${value}`] : [];
  });
}
