import type { Matches, Query } from '../../protocol/page-calls/reading';
import { refOf } from '../refs';
import { isEditor } from '../secrets/controls';
import { isClickTarget } from './clickable';
import { selectAll } from './css';
import { describeCandidate } from './describe';
import { isRepresentedByLabel } from './element-nodes';
import { flatAncestors, flatElements } from './flat-tree';
import { maskedLinesLike } from './masked-lines';
import { collectSecrets, maskAndTidy, unmaskQueriedValues } from './masking';
import { nameOf } from './names';
import { CONTROLS, roleOf } from './roles';
import { comparable, gatherText } from './text';
import { isRendered, isVisible } from './visibility';

// Finds the elements that match a CSS, role or text locator.

/** Matches in tiers, the best first. A tier counts only if those before it are empty. */
interface Search {
  tiers: Element[][];
  similar?: Element[];
}

export function match(query: Query, maxListed: number): Matches {
  const texts = textsIn(query);
  unmaskQueriedValues(...texts);
  collectSecrets();
  const { tiers, similar = [] } = search(query);
  const rank = tiers.findIndex((tier) => tier.length > 0);
  const found = tiers[rank] ?? [];
  const masked =
    found.length > 0 ? [] : texts.slice(query.kind === 'css' ? 1 : 0).flatMap((text) => maskedLinesLike(text));
  return {
    rank,
    count: found.length,
    candidates: found.slice(0, maxListed).map((element) => ({ ref: refOf(element), line: describeCandidate(element) })),
    similar: found.length > 0 ? [] : similar.slice(0, maxListed).map(describeCandidate),
    masked: masked.slice(0, maxListed).map(describeCandidate),
  };
}

/** The words that a query looks for. */
function textsIn(query: Query): string[] {
  if (query.kind === 'css') return [query.selector, ...(query.selector.match(/(?<=["'(])[^"'()]+(?=["')])/g) ?? [])];
  return query.kind === 'text' ? [query.text] : query.name === undefined ? [] : [query.name];
}

/** The elements in the best tier of matches for a query. The tools use the same rule. */
export function closestMatches(query: Query): Element[] {
  return search(query).tiers.find((tier) => tier.length > 0) ?? [];
}

function search(query: Query): Search {
  switch (query.kind) {
    case 'css': {
      // Hidden matches count if there is no visible one, since file inputs are usually hidden.
      const all = selectAll(query.selector).filter((element) => !isFramesRoot(element));
      return { tiers: [all.filter(isVisible), all] };
    }
    case 'role':
      return byRole(query.role, query.name);
    case 'text':
      return byText(query.text, query.exact);
  }
}

/** `body` means the top document's. A frame is matched by its iframe, unless its body is an editor. */
function isFramesRoot(element: Element): boolean {
  return window !== top && (element === document.documentElement || element === document.body) && !isEditor(element);
}

/** A name must match whole, since "Delete" is not "Delete all". Partial matches are only suggested. */
function byRole(role: string, name: string | undefined): Search {
  const hasRole = (element: Element) =>
    role === 'clickable'
      ? roleOf(element) === 'generic' && isClickTarget(element)
      : roleOf(hiddenControlOf(element) ?? element) === role;
  const elements = flatElements().filter(hasRole).filter(isExposed).toArray();
  if (name === undefined) return { tiers: [elements] };

  const wanted = comparable(name);
  const named = elements.map((element) => ({ element, name: nameAs(element, role) }));
  const where = (test: (name: string) => boolean) =>
    named.filter((each) => test(each.name)).map((each) => each.element);
  const tiers = [where((each) => each === name), where((each) => comparable(each) === wanted)];
  if (tiers.some((tier) => tier.length > 0)) return { tiers };
  const sameNameControls = flatElements().filter(
    (element) => CONTROLS.has(roleOf(element)) && isExposed(element) && comparable(nameOf(element)) === wanted,
  );
  return { tiers, similar: [...sameNameControls, ...where((each) => comparable(each).includes(wanted))] };
}

/** A snapshot prints a hidden control in the place of its label, so the label matches with the control's role. */
function hiddenControlOf(element: Element): Element | undefined {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return control && isRepresentedByLabel(control) ? control : undefined;
}

function nameAs(element: Element, role: string): string {
  const control = hiddenControlOf(element);
  return control ? nameOf(element, 'clickable') || nameOf(control) : nameOf(element, role);
}

function isExposed(element: Element): boolean {
  return isRendered(element) && !element.closest('[inert]');
}

/** The innermost elements that show the text, in three tiers: exactly, ignoring case, and as a substring. */
function byText(text: string, exact: boolean): Search {
  const wanted = comparable(text);
  const found: { element: Element; text: string }[] = [];
  const outer = new Set<Element>();
  gatherText(document.documentElement, (element, gathered) => {
    if (outer.has(element)) return;
    const shown = maskAndTidy(gathered);
    if (!comparable(shown).includes(wanted) || !isVisible(element)) return;
    found.push({ element, text: shown });
    for (const ancestor of flatAncestors(element)) outer.add(ancestor);
  });
  const where = (test: (text: string) => boolean) =>
    found.filter((each) => test(each.text)).map((each) => each.element);
  const whole = where((each) => each === text.trim());
  const partial = where(() => true);
  return exact
    ? { tiers: [whole], similar: partial }
    : { tiers: [whole, where((each) => comparable(each) === wanted), partial] };
}
