import { Drafts } from '../../secrets/drafts';
import type { Entry } from '../../secrets/vault';
import type { Report } from '../../secrets/watch';
import { shadowRootOf } from '../seeing/flat-tree';
import { boxesWith } from './boxes';
import { deepQuery, isTextField, parentOf, textIn } from './controls';
import { markSecret, secretValues, wholeTextOf } from './fields';
import { fingerprintOf } from './fingerprint';

/** Masks and editors cancel these and write the text themselves, so that no `input` event follows. */
const MAY_EDIT = ['keydown', 'beforeinput', 'paste', 'cut', 'drop', 'compositionupdate'];
/** Not `change`: it also comes when the person's first click takes the focus from a field that the agent filled. */
const EDITED = ['input'];
/** After these the page may send the form, clear it, or show a password as text. */
const MAY_SEND = ['pointerdown', 'submit', 'focusout'];
const EVENTS = [...MAY_EDIT, ...EDITED, ...MAY_SEND, 'keyup', 'pagehide'];

/** Notes what the person enters in this document while they hold its page, and reports each change as it happens. */
export class Watcher {
  readonly #prefix = crypto.getRandomValues(new Uint32Array(2)).join('');
  readonly #drafts = new Drafts<Element>(this.#prefix);
  /** Fields that got a key or a paste, with the text that they had before it. */
  readonly #touched = new Map<Element, string>();
  readonly #edited = new Set<Element>();
  #isWatching = false;

  start(): void {
    this.#isWatching = true;
    for (const type of EVENTS) addEventListener(type, this, { capture: true, passive: true });
    secretValues();
  }

  /** Returns the last entries, which may not have reached the worker yet. */
  stop(): Entry[] {
    if (!this.#isWatching) return [];
    this.#isWatching = false;
    for (const type of EVENTS) removeEventListener(type, this, { capture: true });
    const entries = [...this.#changes(), ...this.#filledOtherwise()];
    for (const field of this.#edited) this.#drafts.finish(field);
    this.#edited.clear();
    this.#touched.clear();
    return [...new Map([...entries, ...this.#drafts.latest()].map((entry) => [entry.id, entry])).values()];
  }

  handleEvent(event: Event): void {
    if (!event.isTrusted) return;
    if (event.type === 'pagehide') {
      // The back-forward cache may bring this document back after the hold, when the input is the agent's.
      report(this.stop());
      return;
    }
    const field = fieldOf(event);
    if (field && EDITED.includes(event.type)) this.#markEdited(field);
    if (field && MAY_EDIT.includes(event.type) && !this.#touched.has(field)) this.#touched.set(field, textIn(field));
    report(this.#changes());

    if (MAY_SEND.includes(event.type) || (event instanceof KeyboardEvent && event.key === 'Enter')) {
      report(this.#filledOtherwise());
      for (const edited of this.#edited) if (!boxesWith(edited)) this.#drafts.finish(edited);
    }
    // The page's own listeners run after this one, and may write or rewrite the text.
    setTimeout(() => report(this.#changes()));
  }

  #markEdited(field: Element): void {
    const group = boxesWith(field) ?? radiosWith(field) ?? [field];
    group.forEach(markSecret);
    this.#edited.add(group[0] ?? field);
  }

  #changes(): Entry[] {
    for (const [field, before] of this.#touched) {
      if (textIn(field) === before) continue;
      this.#markEdited(field);
      this.#touched.delete(field);
    }
    return [...this.#edited].flatMap(
      (field) => this.#drafts.note(field, wholeTextOf(field), fingerprintOf(field)) ?? [],
    );
  }

  /** A password manager or an on-screen keypad fills a field by script, and autofill reaches closed shadow roots. */
  #filledOtherwise(): Entry[] {
    for (const field of deepQuery(document, ':autofill')) this.#markEdited(field);
    return [...this.#changes(), { id: this.#prefix, values: secretValues() }];
  }
}

function report(entries: Entry[]): void {
  if (entries.length === 0 || !chrome.runtime?.id) return;
  const message: Report = { type: 'entered', entries: entries };
  // The worker sends no answer, which Chrome reports as a failure.
  chrome.runtime.sendMessage(message).catch(() => {});
}

/** The field that an event is about. A closed shadow root shows only its host, so the focus is followed inward. */
function fieldOf(event: Event): Element | undefined {
  const [target] = event.composedPath();
  let element = target instanceof Element ? target : null;
  for (let inner = element; inner; inner = shadowRootOf(inner)?.activeElement ?? null) element = inner;
  if (element instanceof HTMLInputElement || element instanceof HTMLSelectElement) return element;
  while (element && !isTextField(element)) element = parentOf(element);
  return element ?? undefined;
}

/** Masking only the chosen radio button would show which one it is. */
function radiosWith(field: Element): Element[] | undefined {
  if (!(field instanceof HTMLInputElement) || field.type !== 'radio' || !field.name) return undefined;
  const radios = (field.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=radio]');
  return [...radios].filter((radio) => radio.name === field.name && radio.form === field.form);
}
