import type { GuardOrder } from '../../protocol/prompt-guard';

type Call = (native: (args?: unknown[]) => unknown, args: unknown[], self: unknown) => unknown;

/** What the guard shares with the scripts that are installed with it. */
export interface Guard {
  key: string;
  isSandboxed: boolean;
  isOn(): boolean;
  report(message: object): void;
  /** Wraps a method, so that `call` runs instead of it while the guard is on. */
  wrap(owner: object | undefined, name: string, call: Call): void;
  /** Listens on the window in the capture phase, also after `document.open()` has removed its listeners. */
  keepListening<T extends keyof WindowEventMap>(type: T, listener: (event: WindowEventMap[T]) => void): void;
  /** `scope` and its descendant frames, without those of other origins. */
  sameOriginFrames(scope: Window): Window[];
}

/**
 * Keeps a document from using the print dialog and the clipboard, and reports its permission requests. This function is
 * sent to the main world as text, so it must be self-contained.
 *
 * @param key the name of the event that carries orders, and the prefix of each report on the console
 * @param installMore installs further scripts, once for each document
 */
export function guardPrompts(key: string, installMore: (guard: Guard) => void): void {
  const MAX_COPY_LENGTH = 200_000;
  /** A request that needs no prompt, such as for a missing camera, is answered sooner than this. */
  const PROMPT_DELAY_MS = 250;
  type Scope = Window & typeof globalThis;

  const sendOrder = (scope: Window, detail: GuardOrder) =>
    !scope.performance.dispatchEvent(new CustomEvent(key, { detail, cancelable: true }));
  if (sendOrder(window, 'on')) return;

  // A new console context has native methods, whatever the page has done to `console`.
  const { debug } = (console as Console & { context(): Console }).context();
  const { stringify } = JSON;
  const report = (message: object) => debug(key + stringify({ ...message, site: origin, at: Date.now() }));
  const pending = new Set<() => void>();
  let on = true;
  let isForDevice = false;
  let actions = 0;
  /** The text that the current action has pasted. */
  let pasted: string | undefined;

  // A script can call into any frame of its origin, so the topmost of those frames holds the on/off state for all.
  let topSameOrigin: Window = window;
  while (topSameOrigin.frameElement) topSameOrigin = topSameOrigin.parent;
  const isOn = () => on && (topSameOrigin === window || sendOrder(topSameOrigin, 'is it on'));

  performance.addEventListener(key, (event) => {
    const detail: GuardOrder = (event as CustomEvent).detail;
    if (detail === 'on' || detail === 'acting') on = true;
    if (detail === 'on') for (const reportAgain of pending) reportAgain();
    if (detail === 'off') on = false;
    if (detail === 'for device' || detail === 'off') isForDevice = detail !== 'off';
    if (detail === 'idle') pasted = undefined;
    if (detail === 'acting' || detail === 'idle' || detail === 'input') {
      if (topSameOrigin !== window) sendOrder(topSameOrigin, detail);
      else if (detail !== 'input') actions += detail === 'acting' ? 1 : -1;
      else if (on && !isForDevice && actions <= 0) {
        // Input outside any action comes from the person, whose printing and copying must work normally.
        on = false;
        report({ kind: 'person' });
      }
    }
    if (on) event.preventDefault();
  });
  for (const type of ['pointerdown', 'keydown']) {
    addEventListener(type, (event) => event.isTrusted && sendOrder(window, 'input'), true);
  }
  // The device's content script sends this when its extension has gone, and can send no order.
  performance.addEventListener('baton-device-gone', () => sendOrder(window, 'off'));
  // No order reaches a document in the back/forward cache.
  addEventListener('pagehide', (event) => event.persisted && sendOrder(window, 'off'));

  const wrap = (owner: object | undefined, name: string, call: Call) => {
    const original: unknown = owner && Reflect.get(owner, name);
    if (!owner || typeof original !== 'function') return;
    const wrapper = new Proxy(original, {
      apply(target, self, args) {
        const native = (given = args) => Reflect.apply(target, self, given);
        return isOn() ? call(native, args, self) : native();
      },
    });
    Reflect.set(owner, name, wrapper);
  };

  const guardPrint = (scope: Window) =>
    wrap(scope, 'print', () => {
      report({ kind: 'print' });
      // Pages wait for these events to restore their layout or to continue.
      for (const type of ['beforeprint', 'afterprint']) scope.dispatchEvent(new Event(type));
    });

  const reportCopy = (text: string) =>
    report({ kind: 'copy', text: text.slice(0, MAX_COPY_LENGTH), length: text.length });

  const copyByCommand = (page: Document, type: string, deleteSelection: () => unknown) => {
    let focused = page.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    const selection = page.getSelection();
    const field = focused?.matches('input, textarea') ? (focused as HTMLInputElement) : undefined;
    const clipboardData = new DataTransfer();
    const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
    const anchor = selection?.anchorNode;
    const target = field ?? (anchor?.nodeType === Node.TEXT_NODE ? anchor.parentElement : anchor) ?? page.body ?? page;
    if (!target.dispatchEvent(event)) {
      const text = clipboardData.getData('text/plain') || clipboardData.getData('text/html');
      if (clipboardData.types.length > 0) reportCopy(text);
    } else if (field?.type !== 'password') {
      const text = field?.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) || String(selection ?? '');
      if (text) reportCopy(text);
      if (text && type === 'cut') deleteSelection();
    }
    return true;
  };

  const guardCommands = (scope: Scope) =>
    wrap(scope.Document.prototype, 'execCommand', (native, [command], page) => {
      const name = String(command).toLowerCase();
      if (name === 'print') return scope.print() ?? true;
      return /^(copy|cut)$/.test(name) ? copyByCommand(page as Document, name, () => native(['delete'])) : native();
    });

  const stateOf = async (name: string) =>
    (await navigator.permissions.query({ name: name as PermissionName }).catch(() => undefined))?.state;

  /** Tracks and reports a permission request. Returns the function to call when the request ends. */
  const trackPermission = (...names: string[]) => {
    const id = String(Math.random());
    const reportState = (state: string) => report({ kind: 'permission', id, name: names.join(' and '), state });
    const reportIfPending = async () => {
      const states = await Promise.all(names.map(stateOf));
      if (!pending.has(reportIfPending)) return;
      if (states.includes('denied') || states.every((state) => state === 'granted')) end();
      else reportState('pending');
    };
    const end = () => pending.delete(reportIfPending) && reportState('over');
    pending.add(reportIfPending);
    reportState('asked');
    setTimeout(reportIfPending, PROMPT_DELAY_MS);
    addEventListener('pagehide', end);
    return end;
  };
  const trackUntilSettled = (answer: unknown, ...names: string[]) => {
    const end = trackPermission(...names);
    return Promise.resolve(answer).finally(end);
  };

  guardPrint(window);
  guardCommands(window);
  // A new window can print before a debugger attaches. It keeps its globals for a first document of this origin.
  const guardOpened: Call = (native) => {
    const opened = native() as Scope | null;
    try {
      if (opened?.window && !sendOrder(opened, 'is it on'))
        for (const guard of [guardPrint, guardCommands]) guard(opened);
    } catch {
      // The window existed already, and has another origin.
    }
    return opened;
  };
  wrap(window, 'open', guardOpened);
  // With three arguments `document.open` opens a window, and in an inline handler a bare `open` refers to it.
  wrap(Document.prototype, 'open', guardOpened);

  const api = (name: string) => Reflect.get(window, name);
  const clipboard = api('Clipboard')?.prototype;
  wrap(clipboard, 'writeText', async (_, [text]) => reportCopy(String(text)));
  wrap(clipboard, 'write', async (_, [items]) => {
    const [item] = items as ClipboardItems;
    const type = ['text/plain', 'text/html'].find((each) => item?.types.includes(each));
    reportCopy(item && type ? await (await item.getType(type)).text() : '');
  });
  // A fill pastes with a synthetic event, and some editors react to a paste by reading the clipboard.
  const recordPaste = ({ isTrusted, clipboardData }: ClipboardEvent) => {
    if (!isTrusted) pasted = clipboardData?.getData('text/plain');
  };
  addEventListener('paste', recordPaste, true);
  for (const method of ['read', 'readText']) {
    wrap(clipboard, method, async (native) => {
      if (pasted) return method === 'readText' ? pasted : [new ClipboardItem({ 'text/plain': pasted })];
      if ((await stateOf('clipboard-read')) !== 'granted') return trackUntilSettled(native(), 'clipboard-read');
      report({ kind: 'clipboard_read' });
      throw new DOMException('Read permission denied.', 'NotAllowedError');
    });
  }

  for (const method of ['getCurrentPosition', 'watchPosition']) {
    wrap(api('Geolocation')?.prototype, method, (native, [onPosition, onError, ...rest]) => {
      if (typeof onPosition !== 'function') return native();
      const end = trackPermission('geolocation');
      const ending = (callback: unknown) => (outcome: unknown) => {
        end();
        if (typeof callback === 'function') callback(outcome);
      };
      return native([ending(onPosition), ending(onError), ...rest]);
    });
  }
  // These would use the computer's camera or authenticator, while the person is elsewhere.
  const refuse = (kind: 'camera' | 'passkey') => {
    report({ kind });
    return Promise.reject(new DOMException('The request is not allowed.', 'NotAllowedError'));
  };
  for (const method of ['get', 'create']) {
    wrap(api('CredentialsContainer')?.prototype, method, (native, [options]) => {
      const { publicKey, mediation } = (options ?? {}) as CredentialRequestOptions;
      return isForDevice && publicKey && mediation !== 'conditional' ? refuse('passkey') : native();
    });
  }
  wrap(api('MediaDevices')?.prototype, 'getUserMedia', (native, [constraints]) => {
    if (isForDevice) return refuse('camera');
    const { video, audio } = (constraints ?? {}) as MediaStreamConstraints;
    return trackUntilSettled(native(), ...(video ? ['camera'] : []), ...(audio ? ['microphone'] : []));
  });
  const requests: [owner: object | undefined, method: string, permission: string][] = [
    [api('Notification'), 'requestPermission', 'notifications'],
    [api('PushManager')?.prototype, 'subscribe', 'notifications'],
    [api('IdleDetector'), 'requestPermission', 'idle-detection'],
    [api('MediaDevices')?.prototype, 'getDisplayMedia', 'display-capture'],
    [Navigator.prototype, 'requestMIDIAccess', 'midi'],
    [Document.prototype, 'requestStorageAccess', 'storage-access'],
    [window, 'queryLocalFonts', 'local-fonts'],
    [window, 'getScreenDetails', 'window-management'],
    [api('USB')?.prototype, 'requestDevice', 'usb'],
    [api('HID')?.prototype, 'requestDevice', 'hid'],
    [api('Bluetooth')?.prototype, 'requestDevice', 'bluetooth'],
    [api('Serial')?.prototype, 'requestPort', 'serial'],
  ];
  for (const [owner, method, name] of requests) wrap(owner, method, (native) => trackUntilSettled(native(), name));

  const keepListening: Guard['keepListening'] = (type, listener) => {
    addEventListener(type, listener, true);
    performance.addEventListener(key, () => addEventListener(type, listener, true));
  };
  const sameOriginFrames = (scope: Window): Window[] => {
    // A window of another origin has no prototype.
    const found = Object.getPrototypeOf(scope) ? [scope] : [];
    // Pages may overwrite `length`, and older libraries replace `Array.from`.
    for (let index = 0; index < scope.length && scope[index]; index++)
      found.push(...sameOriginFrames(scope[index] as Window));
    return found;
  };
  let isSandboxed = false;
  try {
    document.domain = '';
  } catch (refusal) {
    // The assignment always throws. Only its message reveals a sandbox that has `allow-same-origin`.
    isSandboxed = /sandbox/.test(String(refusal));
  }
  installMore({ key, isSandboxed, isOn, report, wrap, keepListening, sameOriginFrames });
}
