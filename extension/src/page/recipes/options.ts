import { MASK } from '../../common/secrets/mask';
import { matchesSelector } from '../dom';
import { maskAndTidy } from '../reading/masking';
import { nameOf } from '../reading/names';
import { roleOf } from '../reading/roles';
import { isTextField } from '../secrets/controls';

/** A longer list is the site's data, such as its users, and not a fixed choice. */
const MAX_OPTIONS = 25;
const MAX_LABEL_LENGTH = 80;
const RADIOS = 'input[type=radio], [role=radio]';

/** The labels among which the element chooses, or is one. Empty if they are too many or unknown. */
export function optionsOf(element: Element): string[] | undefined {
  const choices = choicesOf(element);
  if (!choices || choices.length > MAX_OPTIONS) return choices && [];
  const labels = choices.map((each) => (each instanceof HTMLOptionElement ? maskAndTidy(each.label) : nameOf(each)));
  return labels.every((label) => label.length <= MAX_LABEL_LENGTH && !label.includes(MASK))
    ? [...new Set(labels.filter(Boolean))]
    : [];
}

function choicesOf(element: Element): Element[] | undefined {
  if (element instanceof HTMLSelectElement) return [...element.options].filter(({ disabled }) => !disabled);
  if (element instanceof HTMLInputElement && element.type === 'radio' && element.name) {
    return [...(element.form ?? document).querySelectorAll(`input[type=radio][name="${CSS.escape(element.name)}"]`)];
  }
  const role = roleOf(element);
  if (role === 'radio') return [...(element.closest('[role=radiogroup]')?.querySelectorAll(RADIOS) ?? [])];
  if (isTextField(element)) return undefined;
  if (role === 'combobox' || role === 'listbox' || matchesSelector(element, '[aria-haspopup=listbox]')) {
    const list = document.getElementById(element.getAttribute('aria-controls') ?? '') ?? element;
    return [...list.querySelectorAll('[role=option]')];
  }
  const radios = matchesSelector(element, 'fieldset, [role=radiogroup], [role=group]')
    ? [...element.querySelectorAll(RADIOS)]
    : [];
  return radios.length > 0 ? radios : undefined;
}
