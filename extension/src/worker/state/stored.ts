import { notifyChanged } from './changes';
import { isManaged } from './managed';

/** The format of everything that the worker stores. Raising it needs a migration in `load`. */
const FORMAT = 1;

/** `local-if-managed` is `session`, except in a managed browser, which may stop whenever it has no page. */
type Area = 'local' | 'session' | 'local-if-managed';
type Versioned<T> = { format: number; value?: T };

const loads: (() => Promise<void>)[] = [];
let writes: Promise<unknown> = Promise.resolve();

/**
 * A value in `chrome.storage`, cached so that no await separates an access check from the input that it guards. Both
 * areas survive a worker restart; only `local` survives a browser restart.
 */
export class Stored<T> {
  constructor(
    private readonly area: Area,
    private readonly key: string,
    private current: T,
  ) {
    loads.push(() => this.load());
  }

  get value(): Readonly<T> {
    return this.current;
  }

  set(value: T): void {
    this.current = value;
    const versioned: Versioned<T> = { format: FORMAT, value };
    const write = this.storage.set({ [this.key]: versioned });
    writes = Promise.allSettled([writes]).then(() => write);
    notifyChanged();
  }

  /** Changes the value in place, and stores it. */
  update<R>(change: (value: T) => R): R {
    const result = change(this.current);
    this.set(this.current);
    return result;
  }

  private get storage(): chrome.storage.StorageArea {
    if (this.area !== 'local-if-managed') return chrome.storage[this.area];
    return isManaged() ? chrome.storage.local : chrome.storage.session;
  }

  private async load(): Promise<void> {
    const items = await this.storage.get<Record<string, Versioned<T> | undefined>>(this.key);
    const versioned = items[this.key];
    if (versioned && versioned.format > FORMAT) {
      throw new Error(
        `"${this.key}" was stored by a newer Baton extension and is left as it is. Update the extension.`,
      );
    }
    this.current = versioned?.value ?? this.current;
  }
}

/** Resolves once everything set so far is in storage. */
export async function awaitWrites(): Promise<void> {
  await writes;
}

/** Reads every stored value. Nothing may use one before this resolves. */
export async function loadStored(): Promise<void> {
  await Promise.all(loads.map((load) => load()));
}
