/**
 * Sends an event to each element that has a click listener, for `reading/listeners.ts`. True if the engine received
 * them. Chrome sends this function to the page as text, so it must be self-contained.
 */
export function markClickListeners(type: string, ...nodes: Element[]): boolean {
  const wasReceived = (node: Element) =>
    !node.localName ||
    !node.dispatchEvent(new CustomEvent(type, { detail: node.localName, cancelable: true, composed: true }));
  return nodes.map(wasReceived).every(Boolean);
}
