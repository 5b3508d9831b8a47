import type { PendingWindow } from './new-tabs';
import type { Guard } from './prompt-guard';

/**
 * Creates the proxy that `window.open` returns before its tab exists. The proxy queues the usual first operations,
 * opens the tab at once for any other, and forwards everything once the tab exists. This function is sent to the main
 * world as text, so it must be self-contained.
 */
export function createWindowProxies({ isOn }: Guard): (pending: PendingWindow) => Window {
  /** The method calls and property writes that can be queued, and the same for nested objects. */
  type QueueRules = { calls?: RegExp; sets?: RegExp; parts?: Record<string, QueueRules> };
  const WINDOW: QueueRules = {
    calls: /^(close|print|postMessage)$/,
    sets: /^opener$/,
    parts: {
      document: {
        calls: /^(open|write|writeln|close)$/,
        sets: /^title$/,
        parts: { body: { sets: /^(innerHTML|innerText|textContent)$/ } },
      },
    },
  };
  /** A tab has no position or size of its own, and must not come to the front. */
  const IGNORED = /^(focus|blur|(move|resize)(To|By))$/;
  const opened: [PendingWindow, Window][] = [];

  const proxyOf = (pending: PendingWindow, find: (tab: Window) => object, rules: QueueRules): object => {
    const realObject = (isChanged = false) => {
      const tab = pending.tab ?? pending.force(isChanged && rules === WINDOW);
      return tab ? find(tab) : {};
    };
    const canQueue = (names: RegExp | undefined, name: string | symbol) => !pending.tab && names?.test(String(name));
    const queue = (step: (part: object) => unknown) => void pending.queued.push((tab) => step(find(tab)));
    return new Proxy(
      {},
      {
        has: (_, name) => name in realObject(),
        get(_, name) {
          if (!pending.tab && (typeof name === 'symbol' || name === 'then')) return undefined;
          const inner = !pending.tab && Object.hasOwn(rules.parts ?? {}, name) && rules.parts?.[String(name)];
          if (inner) return proxyOf(pending, (tab) => Reflect.get(find(tab), name), inner);
          if (canQueue(rules.calls, name))
            return (...args: unknown[]) => queue((part) => Reflect.get(part, name).apply(part, args));
          const part = realObject(name === 'addEventListener');
          const value = Reflect.get(part, name);
          // Native methods refuse a proxy as `this`. Constructors have a prototype, and stay as they are.
          return typeof value === 'function' && !value.prototype ? value.bind(part) : value;
        },
        set(_, name, value) {
          if (canQueue(rules.sets, name)) queue((part) => Reflect.set(part, name, value));
          else Reflect.set(realObject(true), name, value);
          return true;
        },
      },
    );
  };

  /** Pages check that a message comes from the window that they opened. */
  const patchMessageSource = () => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'source') as { get(): unknown };
    const apply = (target: typeof get, self: unknown) => {
      const source = target.call(self);
      return (source && opened.find(([{ tab }]) => tab === source)?.[1]) ?? source;
    };
    Object.defineProperty(MessageEvent.prototype, 'source', { get: new Proxy(get, { apply }) });
  };

  return (pending) => {
    const navigate = (address: unknown) => {
      const url = new URL(String(address), document.baseURI);
      if (pending.isLoading) pending.tab?.location.replace(url);
      else pending.load = (_, tab) => tab?.location.replace(url);
    };
    const blank = Object.assign(new URL('about:blank'), { assign: navigate, replace: navigate });
    const location = new Proxy(blank, {
      get(_, name) {
        const place = (pending.isLoading && pending.tab?.location) || blank;
        const value = Reflect.get(place, name);
        return typeof value === 'function' ? value.bind(place) : value;
      },
      set(_, name, value) {
        if (name === 'href') navigate(value);
        else if (pending.tab) Reflect.set(pending.tab.location, name, value);
        return true;
      },
    });
    const proxy = new Proxy(proxyOf(pending, (tab) => tab, WINDOW) as Window, {
      getPrototypeOf: () => Window.prototype,
      get(rest, name): unknown {
        if (name === 'closed') return pending.tab === null || (pending.tab?.closed ?? false);
        if (name === 'name' && !pending.tab) return pending.name;
        if (name === 'window' || name === 'self') return proxy;
        if (name === 'location' && !pending.isLoading) return location;
        return IGNORED.test(String(name)) && (isOn() || !pending.tab) ? () => {} : Reflect.get(rest, name);
      },
      set(rest, name, value) {
        if (name !== 'location' || pending.isLoading) return Reflect.set(rest, name, value);
        navigate(value);
        return true;
      },
    });
    if (opened.push([pending, proxy]) === 1) patchMessageSource();
    return proxy;
  };
}
