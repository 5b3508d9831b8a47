import { isSteadyName, quoted, tailsOf } from '../../common/recipes/names';
import { MASK } from '../../common/secrets/mask';
import { elementsIn, fits } from '../dom';
import { selectAll } from '../reading/css';
import { flatAncestors } from '../reading/flat-tree';
import { attributeOf } from '../reading/masking';
import { nameOf } from '../reading/names';
import { CONTROLS, roleOf } from '../reading/roles';
import { isVisible } from '../reading/visibility';

const TEST_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-qa', 'data-cy'];
const LANDMARKS = 'main, nav, header, footer, aside, dialog, form, table';
const LANDMARK_ROLES = '[role=main], [role=navigation], [role=dialog], [role=search]';
const MOST_SELECTORS = 3;
const MOST_ANCHORS = 3;
const LONGEST_VALUE = 100;
/** With more matches than this, a selector is not worth the layout reads that would single one out. */
const MOST_RIVALS = 20;

/** Locators that each name this element alone: steady CSS, then role and name, then its position. */
export function locatorsOf(element: Element): string[] {
  const names = (selector: string) => isOnly(element, selector);
  const anchors = flatAncestors(element).drop(1).flatMap(anchorsOf).take(MOST_ANCHORS).toArray();
  const within = (selectors: string[]) => anchors.flatMap((anchor) => selectors.map((each) => `${anchor} ${each}`));
  const first = (most: number, selectors: string[]) => selectors.values().filter(names).take(most).toArray();

  const [meant, styled] = [meantSelectors(element), styledSelectors(element)];
  const steady = first(MOST_SELECTORS, meant);
  const anchored = first(steady.length > 0 ? 1 : 2, within(meant.filter((each) => !names(each))));
  const byLooks = first(2, [...within([tagOf(element)]).slice(0, 1), ...styled, ...within(styled)]);
  const positions = first(2, [pathTo(element, true), pathTo(element, false)]);
  return [...new Set([...steady, ...anchored, ...byRole(element), ...byLooks, ...positions])];
}

/** CSS that finds the element, and nothing else, inside `holder`. */
export function selectorWithin(holder: Element, element: Element): string | undefined {
  const lasting = meantSelectors(element).filter((each) => !/^#|\[href=/.test(each));
  const label = nameOf(element);
  const own = [...lasting, ...styledSelectors(element), tagOf(element)].find(
    (each) => holder.querySelectorAll(each).length === 1,
  );
  return own ?? (isTellable(label) ? `${tagOf(element)}:text-is(${quoted(label)})` : undefined);
}

/** CSS for an element and its like siblings. */
export function selectorOfKind(element: Element): string {
  const [anchor] = flatAncestors(element).drop(1).flatMap(anchorsOf).take(1);
  return [anchor, tagOf(element)].filter(Boolean).join(' ');
}

/** By the attributes that say what an element is for. */
function meantSelectors(element: Element): string[] {
  const tag = tagOf(element);
  const by = (name: string) => tests(element, name).map((test) => tag + test);
  const href = element.localName === 'a' ? attributeOf(element, 'href') : undefined;
  const isChoice = fits(element, '[type=radio], [type=checkbox], button');
  return [
    ...TEST_ATTRIBUTES.flatMap((name) => tests(element, name)),
    ...idSelectors(element),
    ...(isSteadyName(element.getAttribute('name') ?? '') ? by('name') : []),
    ...(isChoice ? by('name').flatMap((named) => tests(element, 'value').map((test) => named + test)) : []),
    ...(href && isTellable(href) ? tailsOf(href).map((test) => tag + test) : []),
    ...['aria-label', 'placeholder', 'accesskey'].flatMap(by),
    ...(fits(element, '[type=submit], [type=search]') ? by('type') : []),
  ];
}

function styledSelectors(element: Element): string[] {
  const classes = (attributeOf(element, 'class') ?? '').split(/\s+/);
  return classes
    .filter((name) => isSteadyName(name) && !/active|focus|hover|selected|open|current|^is-|^tw-/.test(name))
    .slice(0, 4)
    .map((name) => `${tagOf(element)}.${CSS.escape(name)}`);
}

function anchorsOf(element: Element): string[] {
  const marked = [...idSelectors(element), ...TEST_ATTRIBUTES.flatMap((name) => tests(element, name))];
  const landmark = fits(element, LANDMARKS) ? [tagOf(element)] : [];
  return [...marked, ...landmark, ...(fits(element, LANDMARK_ROLES) ? tests(element, 'role') : [])].slice(0, 1);
}

function idSelectors(element: Element): string[] {
  const id = attributeOf(element, 'id');
  return id && isSteadyName(id) ? [`#${CSS.escape(id)}`] : [];
}

function tests(element: Element, name: string): string[] {
  const value = attributeOf(element, name);
  return value && isTellable(value) ? [`[${name}=${quoted(value)}]`] : [];
}

/** Only elements whose raw text is the same are asked for their name, since that takes layout. */
function byRole(element: Element): string[] {
  const role = roleOf(element);
  const name = nameOf(element, role);
  if (!isTellable(name) || !CONTROLS.has(role)) return [];
  const text = element.textContent.trim();
  const hasNamesake = [...document.getElementsByTagName(element.localName)].some(
    (other) =>
      other !== element &&
      other.textContent.trim() === text &&
      roleOf(other) === role &&
      isVisible(other) &&
      nameOf(other, role) === name,
  );
  return hasNamesake ? [] : [`role=${role}[name=${quoted(name)}]`];
}

function pathTo(element: Element, fromId: boolean): string {
  const parent = element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
  const [id] = fromId && parent ? idSelectors(parent) : [];
  const siblings = elementsIn(element.parentNode).filter((each) => each.localName === element.localName);
  const own = `${tagOf(element)}:nth-of-type(${siblings.indexOf(element) + 1})`;
  if (!parent || element === document.body) return tagOf(element);
  return `${id ?? pathTo(parent, fromId)} > ${own}`;
}

/** As with the tools, hidden matches do not count. The browser's own engine is fast, but stops at shadow roots. */
function isOnly(element: Element, selector: string): boolean {
  const all = element.getRootNode() === document ? [...document.querySelectorAll(selector)] : selectAll(selector);
  return (
    all.length <= MOST_RIVALS && all.includes(element) && all.every((each) => each === element || !isVisible(each))
  );
}

function tagOf(element: Element): string {
  return CSS.escape(element.localName);
}

/** Braces would read as a parameter. */
function isTellable(text: string): boolean {
  return text !== '' && text.length <= LONGEST_VALUE && !text.includes(MASK) && !/[{}\n\r]/.test(text);
}
