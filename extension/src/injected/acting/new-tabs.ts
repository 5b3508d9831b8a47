// Chrome saves a download that starts in a new tab among the person's, before any debugger can attach to
// that tab. So a link or form that opens one gets a blank tab first, which goes on once the worker is there.

/** If the worker has not answered by then, the tab goes on without it. */
const HOLD_MS = 1500;

/** @param release the event by which the worker lets held tabs go on. Cancelling it tells that there were some. */
export function holdNewTabs(release: string, signal: AbortSignal): void {
  const hold = (event: Event, go: (target: string) => void, keepsOpener: boolean) => {
    const name = `tab${Math.random().toString(36).slice(2)}`;
    const tab = window.open('', name);
    if (!tab) return;
    event.preventDefault();
    const held = new AbortController();
    const goOn = (released?: Event) => {
      if (held.signal.aborted) return;
      held.abort();
      released?.preventDefault();
      if (!keepsOpener) tab.opener = null;
      go(name);
    };
    addEventListener(release, goOn, { signal: held.signal });
    setTimeout(goOn, HOLD_MS);
  };

  const onClick = (event: MouseEvent) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (event.defaultPrevented || !link || link.hasAttribute('download') || !opensTab(link.target, link.href)) return;
    const { href, relList } = link;
    const referrerPolicy = relList.contains('noreferrer') ? 'no-referrer' : link.referrerPolicy;
    const follow = (target: string) =>
      Object.assign(document.createElement('a'), { href, target, referrerPolicy }).click();
    hold(event, follow, relList.contains('opener'));
  };

  const onSubmit = (event: SubmitEvent) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
    const action = URL.parse(setting('action'), document.baseURI)?.href ?? '';
    if (!opensTab(setting('target'), action)) return;
    const copy = copyOf(new FormData(form, submitter));
    for (const name of ['method', 'enctype', 'accept-charset']) copy.setAttribute(name, setting(name));
    copy.setAttribute('action', action);
    const send = (target: string) => {
      copy.setAttribute('target', target);
      document.documentElement.append(copy);
      HTMLFormElement.prototype.submit.call(copy);
      copy.remove();
    };
    hold(event, send, false);
  };

  addEventListener('click', onClick, { signal });
  addEventListener('submit', onSubmit, { signal });
}

/** A sandboxed document could not reach the blank tab that it opened. */
function opensTab(target: string, url: string): boolean {
  const effective = target || document.querySelector<HTMLBaseElement>('base[target]')?.target;
  return effective?.toLowerCase() === '_blank' && /^https?:/.test(url) && self.origin !== 'null';
}

/** What the form held when it was submitted, whatever the page does to it next. */
function copyOf(data: FormData): HTMLFormElement {
  const form = document.createElement('form');
  for (const [name, value] of data) {
    const input = Object.assign(document.createElement('input'), { name });
    if (typeof value === 'string') Object.assign(input, { type: 'hidden', value });
    else {
      const transfer = new DataTransfer();
      if (value.name) transfer.items.add(value);
      Object.assign(input, { type: 'file', files: transfer.files });
    }
    form.append(input);
  }
  return form;
}
