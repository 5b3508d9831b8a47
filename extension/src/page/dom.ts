// DOM calls that are safe on forms. A form has a property for each of its fields, so a field named "children",
// "matches" or "contains" hides the DOM member of that name.

export function childElements(parent: ParentNode | null): Element[] {
  const elements: Element[] = [];
  for (let each = parent?.firstElementChild; each; each = each.nextElementSibling) elements.push(each);
  return elements;
}

export function matchesSelector(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

export function containsNode(parent: Node, node: Node | null): boolean {
  return Node.prototype.contains.call(parent, node);
}
