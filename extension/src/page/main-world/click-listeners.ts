/** True if an engine was there. Chrome sends this function to the page as text, so it can use nothing from here. */
export function sendEvents(type: string, ...nodes: Element[]): boolean {
  const isHeard = (node: Element) =>
    !node.localName ||
    !node.dispatchEvent(new CustomEvent(type, { detail: node.localName, cancelable: true, composed: true }));
  return nodes.map(isHeard).every(Boolean);
}
