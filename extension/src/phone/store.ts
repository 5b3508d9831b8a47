import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that components can follow. */
export class Store<T extends object> {
  readonly #listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  update(changes: Partial<T>): void {
    this.value = { ...this.value, ...changes };
    for (const listener of this.#listeners) listener(this.value);
  }

  subscribe(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    listener(this.value);
    return () => this.#listeners.delete(listener);
  }
}

export function useStore<T extends object>(store: Store<T>): T {
  const [value, setValue] = useState(store.value);
  useLayoutEffect(() => store.subscribe(setValue), [store]);
  return value;
}
