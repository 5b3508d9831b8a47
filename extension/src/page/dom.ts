// A form has a property for each of its fields, and those hide the DOM's own. These ask an element that may be
// a form for what fields are often called: "children", "matches", "contains".

export function elementsIn(parent: ParentNode | null): Element[] {
  const elements: Element[] = [];
  for (let each = parent?.firstElementChild; each; each = each.nextElementSibling) elements.push(each);
  return elements;
}

export function fits(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

export function holds(parent: Node, node: Node | null): boolean {
  return Node.prototype.contains.call(parent, node);
}
