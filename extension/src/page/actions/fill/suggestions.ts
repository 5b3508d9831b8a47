// The ways in which a field that suggests puts another text in place of the typed one.

import { plain } from '../../../common/fill/labels';
import { fits } from '../../dom';
import { flatAncestors } from '../../reading/flat-tree';
import { elementOf } from '../../refs';
import { isSecretField } from '../../secrets/fields';
import { whileWatching } from '../action-watch';
import { labelOf, optionsOf } from './options';
import { fieldOrHeir } from './replaced-fields';

const HIGHLIGHT = /(^|[\s_-])(active|highlight(ed)?|selected|focus(ed)?|cursor|current|hover)($|\s)/i;

/** A page with suggestions of its own turns the browser's off. */
export function maySuggest(field: Element): field is HTMLInputElement | HTMLTextAreaElement {
  const marks =
    '[role=combobox], [role=combobox] *, [aria-autocomplete], [aria-controls], [aria-owns], input[autocomplete=off]';
  return field.matches('input:read-write, textarea:read-write') && field.matches(marks) && !isSecretField(field);
}

/** Whether the page has added a selected ending to the typed text. */
export function isCompleted(field: Element | undefined, text: string): boolean {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || text === '') return false;
  const { value, selectionStart, selectionEnd } = field;
  const hasEnding = value.length > text.length && selectionStart === text.length && selectionEnd === value.length;
  return hasEnding && plain(value.slice(0, text.length)) === plain(text);
}

export const hasCompletion = (ref: string, text: string) => isCompleted(fieldOrHeir(ref), text);

/** The label of the highlighted suggestion, which Enter would take, unless that is what the field holds. */
export function rivalSuggestion(ref: string): string | undefined {
  const field = fieldOrHeir(ref);
  if (!field || !maySuggest(field)) return undefined;
  const options = optionsOf(field);
  const activeId = field.closest('[aria-activedescendant]')?.getAttribute('aria-activedescendant');
  const isMarked = (each: Element) =>
    fits(each, '[aria-selected=true], [data-highlighted], [data-selected=true]') ||
    HIGHLIGHT.test(each.getAttribute('class') ?? '');
  const isHighlighted = (option: Element) =>
    flatAncestors(option)
      .take(option.role ? 1 : 2)
      .some(isMarked) || [...option.children].some(isMarked);
  const option = options.find((each) => activeId && each.id === activeId) ?? options.find(isHighlighted);
  return option && labelOf(option) !== field.value.trim() ? labelOf(option) : undefined;
}

/** Readies a field for an Escape that is meant for its list alone: the browser would also empty a search field. */
export function expectEscape(ref: string): void {
  const field = fieldOrHeir(ref) ?? elementOf(ref);
  if (field instanceof HTMLElement) field.focus();
  const keepText = (event: KeyboardEvent) => event.key === 'Escape' && event.preventDefault();
  addEventListener('keydown', keepText, { signal: whileWatching() });
}
