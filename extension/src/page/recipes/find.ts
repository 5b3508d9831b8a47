import { parseLocator } from '../../common/locator';
import { type Candidate, choose } from '../../common/recipes/choose-element';
import { CommandError } from '../../protocol/failure';
import type { Found, Wanted } from '../../protocol/page-calls/recipes';
import { describeElement } from '../reading/describe';
import { allowSpelled, noticeSecrets } from '../reading/masking';
import { closestMatches } from '../reading/match';
import { labelsOf } from '../reading/names';
import { isVisible } from '../reading/visibility';
import { refOf } from '../refs';
import { deepQuery, isTextField } from '../secrets/controls';
import { commits, controlOf, isListed } from './control';
import { destinationOf, traitsOf } from './traits';

const CONTROLS =
  'a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable], [onclick], [tabindex], [role]';

type Seen = Candidate & { element: Element };

/**
 * The element that a step means, if this document has it beyond doubt.
 *
 * @param submits whether the step presses Enter, which sends a field's form
 */
export function findControl(wanted: Wanted, submits: boolean): Found | undefined {
  allowSpelled(...wanted.locators, wanted.traits?.name ?? '', wanted.traits?.href ?? '');
  noticeSecrets();
  const seen = new Map<Element, Seen>();
  const see = (element: Element): Seen => {
    const candidate = seen.get(element) ?? {
      element,
      traits: traitsOf(element),
      visible: isVisible(element),
      commits: (submits || !isTextField(element)) && commits(element),
      listed: isListed(element),
    };
    seen.set(element, candidate);
    return candidate;
  };
  let all: Seen[] | undefined;
  const choice = choose(wanted, {
    foundBy(locator) {
      const element = onlyMatch(locator);
      return element && isUsable(element) ? see(element) : undefined;
    },
    all() {
      all ??= deepQuery(document, CONTROLS).filter(isUsable).map(see);
      return all;
    },
  });
  if (!choice) return undefined;
  const { element, visible } = choice.chosen;
  return {
    ref: refOf(element),
    description: describeElement(element),
    commits: choice.chosen.commits && !/checkbox|radio|switch/.test(choice.chosen.traits.role),
    mended: choice.by === 'first_locator' ? undefined : controlOf(element),
    hiddenLink: visible && !isFoldedAway(element) ? undefined : destinationOf(element),
  };
}

/** Whether a locator finds anything at all. */
export function hasMatch(locator: string): boolean {
  allowSpelled(locator);
  return matchesOf(locator).some(isVisible);
}

function onlyMatch(locator: string): Element | undefined {
  const [first, ...rest] = matchesOf(locator);
  const destination = first && destinationOf(first);
  return rest.every((other) => destination && destinationOf(other) === destination) ? first : undefined;
}

/** A locator that an input has made unreadable, or that came broken from a file, finds nothing. */
function matchesOf(locator: string): Element[] {
  try {
    const query = parseLocator(locator);
    return query.kind === 'ref' ? [] : closestMatches(query);
  } catch (error) {
    if (error instanceof CommandError) return [];
    throw error;
  }
}

/** A styled checkbox or select hides its input, and is set through its label. */
function isUsable(element: Element): boolean {
  if (isVisible(element) || destinationOf(element) !== undefined) return true;
  return element instanceof HTMLSelectElement || labelsOf(element).some(isVisible);
}

/** Menus also hide by sliding out of the page, or by shrinking to nothing. */
function isFoldedAway(element: Element): boolean {
  if (element.getBoundingClientRect().right + scrollX <= 0) return true;
  for (let holder = element.parentElement; holder; holder = holder.parentElement) {
    const isFlat = holder.clientHeight <= 1 || holder.clientWidth <= 1;
    const { overflow, display } = getComputedStyle(holder);
    if (isFlat && overflow !== 'visible' && !/^(inline|contents)$/.test(display) && holder !== document.body)
      return true;
  }
  return false;
}
