// Detects the ways in which a field with suggestions can replace the typed text.

import { normalizeLabel } from '../../../common/fill/labels';
import { matchesSelector } from '../../dom';
import { flatAncestors } from '../../reading/flat-tree';
import { elementOf } from '../../refs';
import { isSecretField } from '../../secrets/fields';
import { actionSignal } from '../action-watch';
import { labelOf, optionsOf } from './options';
import { fieldOrReplacement } from './replaced-fields';

const HIGHLIGHT = /(^|[\s_-])(active|highlight(ed)?|selected|focus(ed)?|cursor|current|hover)($|\s)/i;

/** `autocomplete=off` counts, since a page with its own suggestions turns off the browser's. */
export function maySuggest(field: Element): field is HTMLInputElement | HTMLTextAreaElement {
  const marks =
    '[role=combobox], [role=combobox] *, [aria-autocomplete], [aria-controls], [aria-owns], input[autocomplete=off]';
  return field.matches('input:read-write, textarea:read-write') && field.matches(marks) && !isSecretField(field);
}

/** Whether the page has autocompleted the typed text with a selected suffix. */
export function isCompleted(field: Element | undefined, text: string): boolean {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || text === '') return false;
  const { value, selectionStart, selectionEnd } = field;
  const hasSelectedSuffix =
    value.length > text.length && selectionStart === text.length && selectionEnd === value.length;
  return hasSelectedSuffix && normalizeLabel(value.slice(0, text.length)) === normalizeLabel(text);
}

export const hasCompletion = (ref: string, text: string) => isCompleted(fieldOrReplacement(ref), text);

/** The label of the highlighted suggestion, which Enter would select, unless the field already holds that text. */
export function highlightedSuggestion(ref: string): string | undefined {
  const field = fieldOrReplacement(ref);
  if (!field || !maySuggest(field)) return undefined;
  const options = optionsOf(field);
  const activeId = field.closest('[aria-activedescendant]')?.getAttribute('aria-activedescendant');
  const isMarked = (each: Element) =>
    matchesSelector(each, '[aria-selected=true], [data-highlighted], [data-selected=true]') ||
    HIGHLIGHT.test(each.getAttribute('class') ?? '');
  const isHighlighted = (option: Element) =>
    flatAncestors(option)
      .take(option.role ? 1 : 2)
      .some(isMarked) || [...option.children].some(isMarked);
  const option = options.find((each) => activeId && each.id === activeId) ?? options.find(isHighlighted);
  return option && labelOf(option) !== field.value.trim() ? labelOf(option) : undefined;
}

/** Prepares for an Escape that should only close the list. By default the browser would also empty a search field. */
export function expectEscape(ref: string): void {
  const field = fieldOrReplacement(ref) ?? elementOf(ref);
  if (field instanceof HTMLElement) field.focus();
  const keepText = (event: KeyboardEvent) => event.key === 'Escape' && event.preventDefault();
  addEventListener('keydown', keepText, { signal: actionSignal() });
}
