import { parseLocator } from '../../common/locator';
import { type Candidate, chooseElement } from '../../common/recipes/choose-element';
import { CommandError } from '../../protocol/failure';
import type { FoundControl, WantedControl } from '../../protocol/page-calls/recipes';
import { matchesSelector } from '../dom';
import { describeElement } from '../reading/describe';
import { codeEditorOf } from '../reading/editors';
import { collectSecrets, unmaskQueriedValues } from '../reading/masking';
import { closestMatches } from '../reading/match';
import { labelsOf } from '../reading/names';
import { isVisible } from '../reading/visibility';
import { refOf } from '../refs';
import { deepQuery, isTextField } from '../secrets/controls';
import { controlOf, looksIrreversible } from './control';
import { rowOf } from './rows';
import { destinationOf, traitsOf } from './traits';

// Finds the element for a recipe step in this document.

const CONTROLS =
  'a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable], [onclick], [tabindex], [role]';

type ElementCandidate = Candidate & { element: Element };

/**
 * The element for a step, if this document has a confident match.
 *
 * @param submits whether the step presses Enter, which submits a field's form
 */
export function findControl(wanted: WantedControl, submits: boolean): FoundControl | undefined {
  unmaskQueriedValues(...wanted.locators, wanted.traits?.name ?? '', wanted.traits?.href ?? '');
  collectSecrets();
  const candidates = new Map<Element, ElementCandidate>();
  const candidateFor = (element: Element): ElementCandidate => {
    const candidate = candidates.get(element) ?? {
      element,
      traits: traitsOf(element),
      visible: isVisible(element),
      looksIrreversible: (submits || !isTextField(element)) && looksIrreversible(element),
      isInList: rowOf(element) !== undefined,
    };
    candidates.set(element, candidate);
    return candidate;
  };
  let all: ElementCandidate[] | undefined;
  const choice = chooseElement(wanted, {
    foundBy(locator) {
      const element = onlyMatch(locator);
      return element && isUsable(element) ? candidateFor(element) : undefined;
    },
    all() {
      all ??= deepQuery(document, CONTROLS).filter(isUsable).map(candidateFor);
      return all;
    },
  });
  if (!choice) return undefined;
  const { element, visible } = choice.chosen;
  return {
    ref: refOf(element),
    description: describeElement(element),
    commits: choice.chosen.looksIrreversible && !/checkbox|radio|switch/.test(choice.chosen.traits.role),
    mended: choice.by === 'first_locator' ? undefined : controlOf(element),
    hiddenLink: visible && !isInCollapsedMenu(element) ? undefined : destinationOf(element),
  };
}

/** Whether a locator matches any visible element. */
export function hasMatch(locator: string): boolean {
  unmaskQueriedValues(locator);
  return matchesOf(locator).some(isVisible);
}

function onlyMatch(locator: string): Element | undefined {
  const [first, ...rest] = matchesOf(locator);
  const destination = first && destinationOf(first);
  return rest.every((other) => destination && destinationOf(other) === destination) ? first : undefined;
}

/** A locator that is invalid, because of a recipe input or a damaged file, matches nothing. */
function matchesOf(locator: string): Element[] {
  try {
    const query = parseLocator(locator);
    return query.kind === 'ref' ? [] : closestMatches(query);
  } catch (error) {
    if (error instanceof CommandError) return [];
    throw error;
  }
}

/** A styled checkbox, select or file field hides its input, and so does a code editor. */
function isUsable(element: Element): boolean {
  if (isVisible(element) || destinationOf(element) !== undefined) return true;
  const editor = codeEditorOf(element);
  return (
    (editor?.input === element && isVisible(editor.root)) ||
    element instanceof HTMLSelectElement ||
    matchesSelector(element, 'input[type=file]') ||
    labelsOf(element).some(isVisible)
  );
}

/** Menus also hide by sliding out of the page, or by shrinking to nothing. */
function isInCollapsedMenu(element: Element): boolean {
  if (element.getBoundingClientRect().right + scrollX <= 0) return true;
  for (let ancestor = element.parentElement; ancestor; ancestor = ancestor.parentElement) {
    const isFlat = ancestor.clientHeight <= 1 || ancestor.clientWidth <= 1;
    const { overflow, display } = getComputedStyle(ancestor);
    if (isFlat && overflow !== 'visible' && !/^(inline|contents)$/.test(display) && ancestor !== document.body)
      return true;
  }
  return false;
}
