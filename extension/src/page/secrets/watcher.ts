import { Drafts } from '../../common/secrets/drafts';
import { type Entry, linesAdded, splitIntoValues, type ValueClass } from '../../common/secrets/values';
import type { Report } from '../../protocol/messages';
import { NEW_FRAME } from '../../protocol/messages';
import { shadowRootOf } from '../reading/flat-tree';
import { cluesOf } from './clues';
import { deepQuery, isTextField, parentOf, textIn } from './controls';
import { markSecret, secretKindOf, secretRowWith, secretValues } from './fields';
import { fingerprintOf } from './fingerprint';
import { isOrdinary } from './ordinary';
import { watchPrompts } from './prompts';
import { splitValueOf } from './split-secrets';

/** Input masks and editors cancel these events and write the text themselves, so that no `input` event follows. */
const MAY_EDIT = ['keydown', 'beforeinput', 'paste', 'cut', 'drop', 'compositionupdate'];
/** Not `change`: it also comes when the person's first click takes the focus from a field that the agent filled. */
const EDITED = ['input'];
/** After these the page may send the form, clear it, or show a password as text. */
const MAY_SEND = ['pointerdown', 'submit', 'focusout'];
const EVENTS = [...MAY_EDIT, ...EDITED, ...MAY_SEND, 'keyup', 'pagehide'];
/** Limits the entries, so that a page full of password fields cannot evict the person's input from the vault. */
const MAX_SCRIPT_FILLED_VALUES = 20;

/** A field that the person edited, or the several that hold one value. */
interface Edit {
  readonly fields: readonly Element[];
  readonly class: ValueClass;
  /** The text that the field had before the person's first edit. */
  readonly before?: string;
}

/** Records what the person enters in this document during one hold, and reports each change to the worker at once. */
export class Watcher {
  readonly #prefix = crypto.getRandomValues(new Uint32Array(2)).join('');
  readonly #drafts = new Drafts<Edit>(this.#prefix);
  /** Fields that got a key or a paste, with the text that they had before it. */
  readonly #touched = new Map<Element, string>();
  /** Edits of single fields, by field, and edits of several fields that hold one value, by their first field. */
  readonly #singleEdits = new Map<Element, Edit>();
  readonly #groupEdits = new Map<Element, Edit>();
  readonly #stopping = new AbortController();
  readonly #observer = new MutationObserver((records) => this.#onMutation(records));
  readonly #frames = new WeakSet<Element>();

  constructor(private readonly onStop: () => void) {
    this.#listen();
    this.#observer.observe(document, { childList: true, subtree: true });
    watchPrompts(this.#stopping.signal, report);
    secretValues();
  }

  /** Returns the last entries, which may not have reached the worker yet. */
  stop(): Report {
    this.#stopping.abort();
    this.#observer.disconnect();
    this.onStop();
    const entries = [...this.#changedEntries(), ...this.#scriptFilledEntries(), ...this.#drafts.latest()];
    return { type: 'entered', entries: [...new Map(entries.map((entry) => [entry.id, entry])).values()] };
  }

  /** Records an edit that a script makes for the person, such as a choice in a device's own select. */
  recordEdit(field: Element): void {
    this.#markEdited(field);
    report(this.#changedEntries());
  }

  #listen(): void {
    const { signal } = this.#stopping;
    for (const type of EVENTS) addEventListener(type, this, { capture: true, passive: true, signal });
  }

  #onMutation(records: MutationRecord[]): void {
    // `document.open()` removes every listener of the window, and leaves observers.
    if (records.some(({ target }) => target === document)) this.#listen();
    const added = [...document.getElementsByTagName('iframe')].filter((frame) => !this.#frames.has(frame));
    for (const frame of added) this.#frames.add(frame);
    // Only same-origin frames can be written by script. The worker learns of other frames by their navigation.
    if (added.some((frame) => frame.contentDocument)) send(NEW_FRAME);
  }

  handleEvent(event: Event): void {
    const field = fieldOf(event);
    const isInSecret = () => field !== undefined && secretKindOf(field) !== undefined;
    if (!event.isTrusted) {
      // A password manager fills by script, and the page may send and remove the field at once.
      if (event.type === 'input' && isInSecret()) report(this.#scriptFilledEntries());
      return;
    }
    if (event.type === 'pagehide') {
      // The back-forward cache may bring this document back after the hold, when the input is the agent's.
      report(this.stop().entries);
      return;
    }
    if (event instanceof ClipboardEvent && event.type === 'paste' && isInSecret()) {
      // The page may send what was pasted without ever writing it into a field.
      const values = splitIntoValues(event.clipboardData?.getData('text/plain') ?? '').slice(
        0,
        MAX_SCRIPT_FILLED_VALUES,
      );
      report([{ id: `${this.#prefix}-paste-${event.timeStamp}`, class: 'secret', values }]);
    }
    if (field && EDITED.includes(event.type)) this.#markEdited(field);
    if (field && MAY_EDIT.includes(event.type) && !this.#touched.has(field)) this.#touched.set(field, textIn(field));
    report(this.#changedEntries());

    if (MAY_SEND.includes(event.type) || (event instanceof KeyboardEvent && event.key === 'Enter')) {
      report(this.#scriptFilledEntries());
      for (const edit of this.#singleEdits.values()) this.#drafts.finish(edit);
      // Group edits finish only on submit, since the focus leaves each box long before the value is complete.
      if (event.type === 'submit') for (const edit of this.#groupEdits.values()) this.#drafts.finish(edit);
    }
    // The page's own listeners run after this one, and may write or rewrite the text.
    setTimeout(() => this.#stopping.signal.aborted || report(this.#changedEntries()));
  }

  #markEdited(field: Element): void {
    const secretRow = secretRowWith(field);
    const row = secretRow ?? splitValueOf(field)?.fields;
    const valueClass = classOf(field);
    (secretRow ?? radiosWith(field) ?? [field]).forEach(markSecret);
    if (!secretRow)
      storeEdit(this.#singleEdits, field, { fields: [field], class: valueClass, before: this.#touched.get(field) });
    // Only the first of several fields may have a label.
    if (row?.[0]) storeEdit(this.#groupEdits, row[0], { fields: row, class: secretRow ? 'secret' : classOf(row[0]) });
  }

  #changedEntries(): Entry[] {
    for (const [field, before] of this.#touched) {
      if (textIn(field) === before) continue;
      this.#markEdited(field);
      this.#touched.delete(field);
    }
    return [...this.#singleEdits.values(), ...this.#groupEdits.values()].flatMap((edit) => {
      const [only, another] = edit.fields;
      const fingerprint = only && !another ? fingerprintOf(only) : undefined;
      const text = edit.fields.map(textIn).join('');
      const typed = edit.before && edit.class !== 'secret' ? linesAdded(edit.before, text) : text;
      return this.#drafts.record(edit, typed, edit.class, fingerprint);
    });
  }

  /** Entries for fields filled without typing: by a password manager, an on-screen keypad or the browser's autofill. */
  #scriptFilledEntries(): Entry[] {
    for (const field of deepQuery(document, ':autofill')) this.#markEdited(field);
    const values = secretValues().flatMap(splitIntoValues).slice(0, MAX_SCRIPT_FILLED_VALUES);
    return [...this.#changedEntries(), { id: this.#prefix, class: 'secret', values }];
  }
}

/**
 * Adds or updates an edit. Its class can change to secret, as when a field becomes a password field, but never back.
 */
function storeEdit(edits: Map<Element, Edit>, key: Element, edit: Edit): void {
  const known = edits.get(key);
  if (!known) edits.set(key, edit);
  else Object.assign(known, { fields: edit.fields }, edit.class === 'secret' && { class: edit.class });
}

function classOf(field: Element): ValueClass {
  if (secretKindOf(field)) return 'secret';
  return field instanceof HTMLElement && isOrdinary(cluesOf(field)) ? 'ordinary' : 'private';
}

function report(entries: Report['entries']): void {
  if (entries.length > 0) send({ type: 'entered', entries });
}

function send(message: Report | typeof NEW_FRAME): void {
  if (!chrome.runtime?.id) return;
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
