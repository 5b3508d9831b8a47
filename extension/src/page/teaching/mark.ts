import type { RecorderRequest } from '../../protocol/teaching';

const REPAIR_INTERVAL_MS = 300;
const CONFIRM_DISCARD = 'Discard the recording?';

/** An important rule for `:host` beats the page's own, and the page's selectors cannot reach the rest. */
const STYLE = `
  :host { all: initial !important; display: contents !important; }
  [popover] {
    inset: auto 0 16px; margin: 0 auto; padding: 8px 8px 8px 16px; border: 0; border-radius: 14px;
    background: #1f2229; color: #eceef2; font: 14px / 1.4 system-ui, sans-serif; direction: ltr; user-select: none;
    box-shadow: 0 0 0 1px rgb(255 255 255 / 30%), 0 8px 24px rgb(0 0 0 / 30%);
  }
  [popover]:popover-open { display: flex; flex-wrap: wrap; gap: 4px; align-items: center; justify-content: center; }
  [popover].top { inset: 16px 0 auto; }
  span { margin-right: 10px; font-weight: 600; }
  span::before {
    content: ""; display: inline-block; width: 10px; height: 10px; margin-right: 8px; border-radius: 50%;
    background: #ff5a4f;
  }
  button {
    padding: 6px 12px; border: 0; border-radius: 8px; background: none; color: #c9ced8; font: inherit; cursor: pointer;
  }
  button:hover { background: #3a3f4a; }
  button:focus-visible { outline: 2px solid #ff922b; outline-offset: 2px; }
  button:last-child { background: #ff922b; color: #1a1206; font-weight: 600; }
  @media print { [popover]:popover-open { display: none; } }`;

/** The bar that shows the person that a page is recorded. Its buttons ignore a script's clicks. */
export class Mark {
  readonly #host = document.createElement('baton-recording');
  readonly #bar = document.createElement('div');
  #repairTimer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly ask: (type: RecorderRequest['type']) => void) {}

  show(): void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    Object.assign(this.#bar, { popover: 'manual', role: 'region', ariaLabel: 'Baton' });
    // The bar may cover a button that the person aims at, so one press does not erase their work.
    const discard = button('Discard', () => {
      if (discard.textContent === CONFIRM_DISCARD) this.ask('discard_teaching');
      discard.textContent = CONFIRM_DISCARD;
    });
    this.#bar.append(
      Object.assign(document.createElement('span'), { textContent: 'Baton is recording this task' }),
      button('Move', () => this.#bar.classList.toggle('top')),
      discard,
      button('Finish', () => this.ask('finish_teaching')),
    );
    const root = this.#host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#bar);
    this.#repairTimer = setInterval(() => this.#stayOnTop(), REPAIR_INTERVAL_MS);
    this.#stayOnTop();
  }

  remove(): void {
    clearInterval(this.#repairTimer);
    this.#host.remove();
  }

  isTargetOf(event: Event): boolean {
    return event.composedPath().includes(this.#host);
  }

  #stayOnTop(): void {
    // A modal dialog makes everything outside it inert, the top layer included.
    const parent = [...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement;
    if (parent && this.#host.parentNode !== parent) parent.append(this.#host);
    if (this.#host.isConnected) this.#bar.togglePopover(true);
  }
}

function button(textContent: string, onPress: () => void): HTMLButtonElement {
  const element = Object.assign(document.createElement('button'), { type: 'button', textContent });
  element.addEventListener('click', (event) => event.isTrusted && onPress());
  return element;
}
