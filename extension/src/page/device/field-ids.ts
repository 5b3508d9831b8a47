import { flatContains, focusedElement } from '../reading/flat-tree';

// The ids by which a device names this document's fields. An id is never reused, also after the script restarts.

const prefix = crypto.getRandomValues(new Uint32Array(1)).join('');
const ids = new WeakMap<HTMLElement, string>();
const fields = new Map<string, WeakRef<HTMLElement>>();

export function idOf(field: HTMLElement): string {
  const id = ids.get(field) ?? `${prefix}-${fields.size}`;
  ids.set(field, id);
  if (!fields.has(id)) fields.set(id, new WeakRef(field));
  return id;
}

/** Undefined while no watcher runs, since whatever the person entered would not be masked. */
export function fieldById(id: string): HTMLElement | undefined {
  const field = fields.get(id)?.deref();
  return field?.isConnected && globalThis.batonWatcher ? field : undefined;
}

/** An editor may keep the focus in an element inside it. */
export function hasFocus(field: HTMLElement): boolean {
  const focused = focusedElement();
  return document.hasFocus() && focused !== null && flatContains(field, focused);
}
