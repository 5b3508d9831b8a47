import type { AwaitedWindow } from './new-tabs';
import type { Guard } from './prompt-guard';

/**
 * Makes what `window.open` returns before its tab exists. A stand-in queues the usual first steps, has the tab opened
 * at once for any other, and passes everything on once there is one. It is sent to the page's own world as text.
 */
export function makeStandIns({ isOn }: Guard): (awaited: AwaitedWindow) => Window {
  /** The methods that can be queued, the properties whose setting can be, and the parts that have such. */
  type Shape = { calls?: RegExp; sets?: RegExp; parts?: Record<string, Shape> };
  const WINDOW: Shape = {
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
  /** A tab has no place or size of its own, and must not come forward. */
  const IGNORED = /^(focus|blur|(move|resize)(To|By))$/;
  const opened: [AwaitedWindow, Window][] = [];

  const proxyOf = (awaited: AwaitedWindow, find: (tab: Window) => object, shape: Shape): object => {
    const real = (isChanged = false) => {
      const tab = awaited.tab ?? awaited.force(isChanged && shape === WINDOW);
      return tab ? find(tab) : {};
    };
    const canQueue = (names: RegExp | undefined, name: string | symbol) => !awaited.tab && names?.test(String(name));
    const queue = (step: (part: object) => unknown) => void awaited.queued.push((tab) => step(find(tab)));
    return new Proxy(
      {},
      {
        has: (_, name) => name in real(),
        get(_, name) {
          if (!awaited.tab && (typeof name === 'symbol' || name === 'then')) return undefined;
          const inner = !awaited.tab && Object.hasOwn(shape.parts ?? {}, name) && shape.parts?.[String(name)];
          if (inner) return proxyOf(awaited, (tab) => Reflect.get(find(tab), name), inner);
          if (canQueue(shape.calls, name))
            return (...args: unknown[]) => queue((part) => Reflect.get(part, name).apply(part, args));
          const part = real(name === 'addEventListener');
          const value = Reflect.get(part, name);
          // Native methods refuse a proxy as `this`. Constructors have a prototype, and stay as they are.
          return typeof value === 'function' && !value.prototype ? value.bind(part) : value;
        },
        set(_, name, value) {
          if (canQueue(shape.sets, name)) queue((part) => Reflect.set(part, name, value));
          else Reflect.set(real(true), name, value);
          return true;
        },
      },
    );
  };

  /** Pages check that a message comes from the window that they opened. */
  const passStandInsAsSources = () => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'source') as { get(): unknown };
    const apply = (target: typeof get, self: unknown) => {
      const source = target.call(self);
      return (source && opened.find(([{ tab }]) => tab === source)?.[1]) ?? source;
    };
    Object.defineProperty(MessageEvent.prototype, 'source', { get: new Proxy(get, { apply }) });
  };

  return (awaited) => {
    const go = (address: unknown) => {
      const url = new URL(String(address), document.baseURI);
      if (awaited.isLoading) awaited.tab?.location.replace(url);
      else awaited.load = (_, tab) => tab?.location.replace(url);
    };
    const blank = Object.assign(new URL('about:blank'), { assign: go, replace: go });
    const location = new Proxy(blank, {
      get(_, name) {
        const place = (awaited.isLoading && awaited.tab?.location) || blank;
        const value = Reflect.get(place, name);
        return typeof value === 'function' ? value.bind(place) : value;
      },
      set(_, name, value) {
        if (name === 'href') go(value);
        else if (awaited.tab) Reflect.set(awaited.tab.location, name, value);
        return true;
      },
    });
    const standIn = new Proxy(proxyOf(awaited, (tab) => tab, WINDOW) as Window, {
      getPrototypeOf: () => Window.prototype,
      get(rest, name): unknown {
        if (name === 'closed') return awaited.tab === null || (awaited.tab?.closed ?? false);
        if (name === 'name' && !awaited.tab) return awaited.name;
        if (name === 'window' || name === 'self') return standIn;
        if (name === 'location' && !awaited.isLoading) return location;
        return IGNORED.test(String(name)) && (isOn() || !awaited.tab) ? () => {} : Reflect.get(rest, name);
      },
      set(rest, name, value) {
        if (name !== 'location' || awaited.isLoading) return Reflect.set(rest, name, value);
        go(value);
        return true;
      },
    });
    if (opened.push([awaited, standIn]) === 1) passStandInsAsSources();
    return standIn;
  };
}
