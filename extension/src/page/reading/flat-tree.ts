// Traverses the flat tree, which is the page as it is rendered: a shadow root's content in place of its host's
// children, and those children in their slots.
import { isBanner } from '../banner/shared-host';
import { stopIfExpired } from '../expiry';

/** Besides custom elements, only these can have a shadow root. Querying Chrome for every element would be slow. */
const SHADOW_HOSTS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

/** An element's shadow root, open or closed. The banner's is never opened. */
export function shadowRootOf(element: Element): ShadowRoot | null {
  if (!(element instanceof HTMLElement)) return null;
  const tag = element.localName;
  if (!SHADOW_HOSTS.has(tag) && (!tag.includes('-') || isBanner(element))) return null;
  // The evaluation of secret fields runs this outside an extension, where only open roots are accessible.
  return element.shadowRoot ?? globalThis.chrome?.dom?.openOrClosedShadowRoot(element) ?? null;
}

export function flatChildren(element: Element): Node[] {
  stopIfExpired();
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children: Node[] = [];
  for (let child = (shadowRootOf(element) ?? element).firstChild; child; child = child.nextSibling) {
    children.push(child);
  }
  return children;
}

export function flatParent(node: Node): Element | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // `assignedSlot` is null for a slot in a closed root.
  const slots = shadowRootOf(parent)?.querySelectorAll('slot') ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** The element and its ancestors, innermost first. */
export function* flatAncestors(element: Element): Generator<Element> {
  for (let each: Element | null = element; each; each = flatParent(each)) yield each;
}

export function flatContains(ancestor: Element, element: Element): boolean {
  return flatAncestors(element).some((each) => each === ancestor);
}

/** The element and its descendants in drawing order, without the banner. */
export function* flatElements(root: Element = document.documentElement): Generator<Element> {
  const pending = root ? [root] : [];
  for (let element = pending.pop(); element; element = pending.pop()) {
    if (isBanner(element)) continue;
    yield element;
    for (const child of flatChildren(element).reverse()) {
      if (child instanceof Element) pending.push(child);
    }
  }
}

/** The element that has the focus, however deep in shadow roots. */
export function focusedElement(): Element | null {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowRootOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}
