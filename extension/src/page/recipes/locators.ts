import { hrefSelectors, isStableName, quoted } from '../../common/recipes/names';
import { MASK } from '../../common/secrets/mask';
import { childElements, matchesSelector } from '../dom';
import { selectAll } from '../reading/css';
import { flatAncestors } from '../reading/flat-tree';
import { maskedAttribute } from '../reading/masking';
import { nameOf } from '../reading/names';
import { CONTROLS, roleOf } from '../reading/roles';
import { isVisible } from '../reading/visibility';

// Generates the locators that a recipe step records for an element.

const TEST_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-qa', 'data-cy'];
const LANDMARKS = 'main, nav, header, footer, aside, dialog, form, table';
const LANDMARK_ROLES = '[role=main], [role=navigation], [role=dialog], [role=search]';
const MAX_SELECTORS = 3;
const MAX_ANCHORS = 3;
const MAX_VALUE_LENGTH = 100;
/** A selector with more matches than this is rejected, since checking the visibility of each is too slow. */
const MAX_MATCHES = 20;

/** Locators that each match only this element: stable CSS, then role and name, then classes, then position. */
export function locatorsOf(element: Element): string[] {
  const isUnique = (selector: string) => isOnlyMatch(element, selector);
  const anchors = flatAncestors(element).drop(1).flatMap(anchorsOf).take(MAX_ANCHORS).toArray();
  const underAnchors = (selectors: string[]) =>
    anchors.flatMap((anchor) => selectors.map((each) => `${anchor} ${each}`));
  const first = (most: number, selectors: string[]) => selectors.values().filter(isUnique).take(most).toArray();

  const [semantic, byClass] = [semanticSelectors(element), classSelectors(element)];
  const stable = first(MAX_SELECTORS, semantic);
  const anchored = first(stable.length > 0 ? 1 : 2, underAnchors(semantic.filter((each) => !isUnique(each))));
  const byTagOrClass = first(2, [...underAnchors([tagOf(element)]).slice(0, 1), ...byClass, ...underAnchors(byClass)]);
  const positions = first(2, [pathTo(element, true), pathTo(element, false)]);
  return [...new Set([...stable, ...anchored, ...byRole(element), ...byTagOrClass, ...positions])];
}

/** CSS that finds the element, and nothing else, inside `holder`, and its counterpart in a similar holder. */
export function selectorWithin(holder: Element, element: Element): string | undefined {
  const label = nameOf(element);
  const lasting = semanticSelectors(element).filter(
    (each) => !/^#|\[href=|\[href\$="[^/]|\[value=|\d/.test(each) && !(label && each.includes(quoted(label))),
  );
  const own = [...lasting, ...classSelectors(element), tagOf(element)].find(
    (each) => holder.querySelectorAll(each).length === 1,
  );
  const isButton = matchesSelector(element, 'button, [role=button]') || element.closest('[class*=action]') !== null;
  const byLabel =
    isUsableInLocator(label) && element.textContent.trim() === label
      ? `${tagOf(element)}:text-is(${quoted(label)})`
      : undefined;
  return own ?? (isButton ? byLabel : undefined) ?? pathWithin(holder, element);
}

/** A link's or a cell's text differs from row to row, but its place in the row does not. */
function pathWithin(holder: Element, element: Element): string | undefined {
  const parent = element.parentElement;
  const above = parent === holder ? '' : parent && pathWithin(holder, parent);
  return typeof above === 'string' ? `${above} > ${positionOf(element)}`.trim() : undefined;
}

function positionOf(element: Element): string {
  const siblings = childElements(element.parentNode).filter((each) => each.localName === element.localName);
  return `${tagOf(element)}:nth-of-type(${siblings.indexOf(element) + 1})`;
}

/** CSS for an element and its similar siblings. */
export function selectorOfKind(element: Element): string {
  const [anchor] = flatAncestors(element).drop(1).flatMap(anchorsOf).take(1);
  return [anchor, tagOf(element)].filter(Boolean).join(' ');
}

/** Selectors by the attributes that say what an element is for. */
function semanticSelectors(element: Element): string[] {
  const tag = tagOf(element);
  const by = (name: string) => attributeSelectors(element, name).map((test) => tag + test);
  const href = element.localName === 'a' ? maskedAttribute(element, 'href') : undefined;
  const isChoice = matchesSelector(element, '[type=radio], [type=checkbox], button');
  return [
    ...TEST_ATTRIBUTES.flatMap((name) => attributeSelectors(element, name)),
    ...idSelectors(element),
    ...(isStableName(element.getAttribute('name') ?? '') ? by('name') : []),
    ...(isChoice
      ? by('name').flatMap((named) => attributeSelectors(element, 'value').map((test) => named + test))
      : []),
    ...(href && isUsableInLocator(href) ? hrefSelectors(href).map((test) => tag + test) : []),
    ...['aria-label', 'placeholder', 'accesskey'].flatMap(by),
    ...(matchesSelector(element, '[type=submit], [type=search]') ? by('type') : []),
  ];
}

function classSelectors(element: Element): string[] {
  const classes = (maskedAttribute(element, 'class') ?? '').split(/\s+/);
  return classes
    .filter((name) => isStableName(name) && !/active|focus|hover|selected|open|current|^is-|^tw-/.test(name))
    .slice(0, 4)
    .map((name) => `${tagOf(element)}.${CSS.escape(name)}`);
}

function anchorsOf(element: Element): string[] {
  const marked = [...idSelectors(element), ...TEST_ATTRIBUTES.flatMap((name) => attributeSelectors(element, name))];
  const landmark = matchesSelector(element, LANDMARKS) ? [tagOf(element)] : [];
  return [
    ...marked,
    ...landmark,
    ...(matchesSelector(element, LANDMARK_ROLES) ? attributeSelectors(element, 'role') : []),
  ].slice(0, 1);
}

function idSelectors(element: Element): string[] {
  const id = maskedAttribute(element, 'id');
  return id && isStableName(id) ? [`#${CSS.escape(id)}`] : [];
}

function attributeSelectors(element: Element, name: string): string[] {
  const value = maskedAttribute(element, name);
  return value && isUsableInLocator(value) ? [`[${name}=${quoted(value)}]`] : [];
}

/** Computes names only for elements with the same raw text, since computing a name needs layout. */
function byRole(element: Element): string[] {
  const role = roleOf(element);
  const name = nameOf(element, role);
  if (!isUsableInLocator(name) || !CONTROLS.has(role)) return [];
  const text = element.textContent.trim();
  const hasDuplicate = [...document.getElementsByTagName(element.localName)].some(
    (other) =>
      other !== element &&
      other.textContent.trim() === text &&
      roleOf(other) === role &&
      isVisible(other) &&
      nameOf(other, role) === name,
  );
  return hasDuplicate ? [] : [`role=${role}[name=${quoted(name)}]`];
}

function pathTo(element: Element, fromId: boolean): string {
  const parent = element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
  const [id] = fromId && parent ? idSelectors(parent) : [];
  if (!parent || element === document.body) return tagOf(element);
  return `${id ?? pathTo(parent, fromId)} > ${positionOf(element)}`;
}

/** As with the tools, hidden matches do not count. The browser's own engine is fast, but stops at shadow roots. */
function isOnlyMatch(element: Element, selector: string): boolean {
  const all = element.getRootNode() === document ? [...document.querySelectorAll(selector)] : selectAll(selector);
  return (
    all.length <= MAX_MATCHES && all.includes(element) && all.every((each) => each === element || !isVisible(each))
  );
}

function tagOf(element: Element): string {
  return CSS.escape(element.localName);
}

/** Whether a text can be put in a locator. Braces cannot, since they would be read as a recipe parameter. */
function isUsableInLocator(text: string): boolean {
  return text !== '' && text.length <= MAX_VALUE_LENGTH && !text.includes(MASK) && !/[{}\n\r]/.test(text);
}
