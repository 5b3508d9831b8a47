import type { NewTabs } from './new-tabs';
import type { Guard } from './prompt-guard';

/**
 * Intercepts everything that would open a tab (`window.open`, links and forms), and passes it to `tabs`. This function
 * is sent to the main world as text, so it must be self-contained.
 */
export function interceptOpeners({ wrap, isOn, keepListening }: Guard, tabs: NewTabs): void {
  const NO_OPENER_FEATURES = /\bno(opener|referrer)(=(1|yes|true))?(?![\w=])/g;
  const HELPER_FRAME_TTL_MS = 1000;
  const { setTimeout } = window;
  const { click } = HTMLElement.prototype;
  const { submit } = HTMLFormElement.prototype;
  const { getAttribute } = Element.prototype;

  const linkLoader = (url: URL, referrerPolicy: string, ping = '') => {
    const link = Object.assign(document.createElement('a'), { href: url.href, referrerPolicy, ping });
    return (nameOf: () => string) => click.call(Object.assign(link, { target: nameOf() }));
  };

  const openWindow = (native: () => unknown, [address, name, requestedFeatures]: unknown[]) => {
    const url = address ? URL.parse(String(address), document.baseURI) : undefined;
    if (url === null) return native();
    const all = String(requestedFeatures ?? '').toLowerCase();
    const noOpenerFlags = all.match(NO_OPENER_FEATURES)?.join() ?? '';
    const isBlank = !url || url.href === 'about:blank';
    const replace = (_: unknown, tab?: Window) => tab?.location.replace(url ?? '');
    const proxy = tabs.open({
      target: String(name ?? '') || '_blank',
      url: isBlank ? undefined : url,
      keepsOpener: !noOpenerFlags,
      features: all.replace(NO_OPENER_FEATURES, '').replace(/^[\s,]+$/, ''),
      load: isBlank
        ? undefined
        : noOpenerFlags
          ? linkLoader(url, noOpenerFlags.includes('noreferrer') ? 'no-referrer' : '')
          : replace,
    });
    if (!proxy) return native();
    return noOpenerFlags ? null : proxy;
  };
  wrap(window, 'open', openWindow);
  // With three arguments `document.open` opens a window too, and in an inline handler a bare `open` refers to it.
  wrap(Document.prototype, 'open', (native, args) => (args.length > 2 ? openWindow(native, args) : native()));

  /**
   * The target of a link or form. Undefined for this frame, and for a frame in a shadow root, which `tabs` cannot see.
   */
  const targetOf = (element: Element, own: string | null | undefined) => {
    const target = own || document.querySelector<HTMLBaseElement>('base[target]')?.target;
    const root = element.getRootNode() as ParentNode;
    return target && !root.querySelector(`iframe[name="${CSS.escape(target)}"]`) ? target : undefined;
  };
  const relationsOf = (element: Element, target: string) => {
    const rel = (getAttribute.call(element, 'rel') ?? '').toLowerCase().split(/\s+/);
    const hidesReferrer = rel.includes('noreferrer');
    const dropsOpener =
      hidesReferrer || rel.includes('noopener') || (/^_blank$/i.test(target) && !rel.includes('opener'));
    return { hidesReferrer, keepsOpener: !dropsOpener };
  };

  const openLink = (link: Element, event: MouseEvent) => {
    const url = URL.parse(link.getAttribute('href') ?? '', document.baseURI);
    const asksForTab =
      event.button === 1 || event.shiftKey || (navigator.platform.startsWith('Mac') ? event.metaKey : event.ctrlKey);
    const target = asksForTab ? '_blank' : targetOf(link, link.getAttribute('target'));
    if (!url || !target || event.button > 1 || event.altKey || link.matches('[download], :read-write')) return false;
    const { hidesReferrer, keepsOpener } = relationsOf(link, target);
    const policy = hidesReferrer ? 'no-referrer' : (link.getAttribute('referrerpolicy') ?? '');
    const load = linkLoader(url, policy, link.getAttribute('ping') ?? '');
    return tabs.open({ target, url, keepsOpener, load }) !== undefined;
  };

  const openForm = (form: HTMLFormElement, submitter: HTMLButtonElement | null) => {
    const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? getAttribute.call(form, name) ?? '';
    const url = URL.parse(setting('action') || document.URL, document.baseURI);
    const target = targetOf(form, setting('target'));
    if (!url || !target || !form.isConnected || /^dialog$/i.test(setting('method'))) return false;
    const { hidesReferrer, keepsOpener } = relationsOf(form, target);
    // A copy of the form keeps the current values, whatever the page does to the original afterwards.
    const copy = Object.assign(document.createElement('form'), { action: url.href });
    for (const name of ['method', 'enctype', 'accept-charset']) copy.setAttribute(name, setting(name));
    let inputs: HTMLInputElement[] | undefined;
    const readInputs = () => {
      // The page may have removed the submit button in the meantime.
      inputs ??= [...new FormData(form, submitter?.form === form ? submitter : null)].map(inputOf);
      return inputs;
    };
    const load = (nameOf: () => string) => {
      copy.target = nameOf();
      // The page has already had the form's `formdata` event. A closed root hides the copy's event from it.
      const host = document.createElement('div');
      host.attachShadow({ mode: 'closed' }).append(copy);
      (hidesReferrer ? documentWithoutReferrer() : document).documentElement.append(host);
      // Fields can hide a form's methods by their names.
      Element.prototype.append.apply(copy, readInputs());
      submit.call(copy);
      host.remove();
    };
    if (!tabs.open({ target, url, keepsOpener, load })) return false;
    readInputs();
    return true;
  };
  /** Chrome ignores a form's `noreferrer` when its target exists. */
  const documentWithoutReferrer = () => {
    const frame = Object.assign(document.createElement('iframe'), { style: 'display: none !important' });
    document.documentElement.append(frame);
    setTimeout(() => frame.remove(), HELPER_FRAME_TTL_MS);
    const inner = frame.contentDocument as Document;
    inner.head.append(Object.assign(inner.createElement('meta'), { name: 'referrer', content: 'no-referrer' }));
    return inner;
  };
  const inputOf = ([name, value]: [string, FormDataEntryValue]) => {
    const input = Object.assign(document.createElement('input'), { name });
    if (typeof value === 'string') return Object.assign(input, { type: 'hidden', value });
    const transfer = new DataTransfer();
    if (value.name) transfer.items.add(value);
    return Object.assign(input, { type: 'file', files: transfer.files });
  };
  wrap(HTMLFormElement.prototype, 'submit', (native, _, form) => {
    if (!openForm(form as HTMLFormElement, null)) native();
  });

  // Removes the listener after the current task, since it would make an element look clickable in an outline.
  const listenBriefly = (target: EventTarget, type: string, listener: (event: Event) => void, capture: boolean) => {
    target.addEventListener(type, listener, capture);
    setTimeout(() => target.removeEventListener(type, listener, capture));
  };
  const closedRoots = new WeakMap<EventTarget, ShadowRoot>();
  /** For each event, the function that opens its tab after all of the page's listeners have run. */
  const defaultActions = new WeakMap<Event, () => boolean>();
  const runDefaultAction = (event: Event) => {
    const opens = defaultActions.get(event);
    defaultActions.delete(event);
    if (!event.defaultPrevented && opens?.()) event.preventDefault();
  };
  const runDefaultIfStopped = (event: Event) => event.cancelBubble && runDefaultAction(event);

  const isLink = (node: EventTarget) => node instanceof Element && node.localName?.match?.(/^a(rea)?$/);
  /** A control that handles a click itself prevents a link around it from being followed. */
  const takesClick = (node: EventTarget) =>
    node instanceof HTMLInputElement || node instanceof HTMLButtonElement
      ? /^(checkbox|radio|file)$/.test(node.type) || (node.form && /^(submit|reset|image)$/.test(node.type))
      : node instanceof HTMLLabelElement && node.control;

  const observe = (event: Event) => {
    if (!isOn() || !event.cancelable) return;
    const path = event.composedPath();
    for (const node of path) {
      const root = node instanceof ShadowRoot ? node : closedRoots.get(node);
      // A submit event stays in its shadow root, and a closed root hides its part of the path.
      if (root) for (const type of new Set([event.type, 'submit'])) listenBriefly(root, type, observe, true);
    }
    const link = path.find((node) => isLink(node) || takesClick(node));
    const [form] = path;
    if (event instanceof MouseEvent && link instanceof Element && isLink(link) && link.hasAttribute('href'))
      defaultActions.set(event, () => openLink(link, event));
    else if (event instanceof SubmitEvent && event.isTrusted && form instanceof HTMLFormElement)
      defaultActions.set(event, () => openForm(form, event.submitter as HTMLButtonElement | null));
    else return;
    for (const node of path)
      for (const capture of [true, false]) listenBriefly(node, event.type, runDefaultIfStopped, capture);
    listenBriefly(
      path.at(event.bubbles ? -1 : 0) ?? window,
      event.type,
      (last) => last === event && runDefaultAction(event),
      false,
    );
  };
  for (const type of ['click', 'auxclick', 'keypress', 'submit'] as const) keepListening(type, observe);

  wrap(Event.prototype, 'stopImmediatePropagation', (native, _, event) => {
    if (defaultActions.has(event as Event))
      queueMicrotask(() => (event as Event).eventPhase && runDefaultAction(event as Event));
    native();
  });
  wrap(Element.prototype, 'attachShadow', (native, _, host) => {
    const root = native() as ShadowRoot;
    if (root.mode === 'closed') closedRoots.set(host as Element, root);
    return root;
  });
  // These events do not reach the window from an element outside the document, or from a shadow root.
  for (const [owner, method, type] of [
    [HTMLElement.prototype, 'click', 'click'],
    [HTMLFormElement.prototype, 'requestSubmit', 'submit'],
  ] as const) {
    wrap(owner, method, (native, _, element) => {
      const root = (element as Element).getRootNode();
      if (root !== document) listenBriefly(root, type, observe, true);
      native();
    });
  }
}
