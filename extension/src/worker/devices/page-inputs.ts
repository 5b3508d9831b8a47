import { toBase64 } from '../../common/base64';
import { sleep, withTimeout } from '../../common/timeout';
import {
  type FileHead,
  type PageInput,
  type Probe,
  splitFieldId,
  type TextRange,
} from '../../protocol/device-messages';
import { wasNeverSent } from '../driver/errors';
import { type Input, insertText, sendInput } from '../driver/input';
import { eventsOf, keystroke } from '../driver/keys/chord';
import { keyTyping } from '../driver/keys/layout';
import { captureOf } from '../driver/screencast';
import type { DeviceTab } from './device-tab';
import { goBackFrom, reloadPage } from './page-history';
import { type Layout, Pointer } from './pointer';
import { callDocument, callDocuments } from './scripts';

/** Chrome acknowledges an input only when the page has handled it, which a frozen page never does. */
const INPUT_TIMEOUT_MS = 3000;
const MAX_ATTEMPTS = 3;
/** Chrome reports that a tab has closed a moment after it has failed the tab's commands. */
const CLOSE_TIMEOUT_MS = 300;
/**
 * Text that may be a code or a number is typed key by key, as pages with one box for each part need. Other text is
 * inserted at once, like a paste, so that no frame can take the focus in the middle of a password.
 */
const TYPED_TEXT = /^([ -~]|[\d -]{2,23}|[a-z\d-]{2,8})$/i;
/** Some such pages move the focus to the next box by a timer. */
const KEY_INTERVAL_MS = 25;
/** A key for a field of a page that has just left is no loss: a code field often sends its form by itself. */
const JUST_LEFT_MS = 5000;

/** Applies a device's inputs to one tab. A method rejects if its input could not be applied. */
export class PageInputs {
  readonly #pointer: Pointer;

  /** @param mayUse whether the device may use the tab at this moment */
  constructor(
    private readonly target: DeviceTab,
    private readonly layout: Layout,
    private readonly mayUse: () => boolean,
  ) {
    this.#pointer = new Pointer(target.tab, layout);
  }

  /** @param upload the bytes of the files, for an input that has some */
  async apply(input: PageInput, upload: Blob): Promise<unknown> {
    // A finger that was aimed at the picture of another tab must not land in this one.
    if ('at' in input && this.layout.size.width === 0) throw new Error('The page has not been shown yet.');
    const capture = 'at' in input && captureOf(this.target.tab)?.then(() => true);
    if (capture && !(await withTimeout(capture, INPUT_TIMEOUT_MS))) throw new Error('The page does not draw.');
    switch (input.type) {
      case 'hover':
        return this.#send(this.#pointer.hover(input.at));
      case 'tap':
        // A password manager's menu makes Chrome detach just as a field gets the focus.
        if (input.isOnField) return this.#send(this.#pointer.tap(input.at));
        return this.#deliver(this.#pointer.tap(input.at));
      case 'press':
        return this.#deliver(this.#pointer.press(input.at));
      // Chrome merges moves and wheel events that the page has not handled yet, so these are not awaited.
      case 'drag':
        return void this.#send(this.#pointer.move(input.at)).catch(() => {});
      case 'scroll':
        return void this.#send(this.#pointer.scroll(input.at, input.by)).catch(() => {});
      case 'release':
        await this.#send(this.#pointer.move(input.at));
        return this.releasePointer();
      case 'key':
        return this.#pressKey(input.key, input.fieldId);
      case 'focus':
        // A field that has gone is no loss until something is typed into it.
        return this.#callField('focus', input.fieldId).catch(() => {});
      case 'type':
        if (input.fieldId !== undefined) await this.#callField('moveCaretToEnd', input.fieldId);
        return this.#sendAll(eventsToType(input.erase, input.text));
      case 'replace':
        return this.#replace(input.fieldId, input.text);
      case 'select':
        return this.#selectRange(input.fieldId, input.range).catch(() => {});
      case 'splice':
        await this.#selectRange(input.fieldId, input.range);
        return this.#sendAll(eventsToType(input.text === '' ? 1 : 0, input.text));
      case 'choose': {
        const [documentId, fieldId] = splitFieldId(input.fieldId);
        return this.#require(() => callDocument(this.target.tab, documentId, 'choose', fieldId, input.values));
      }
      case 'files':
        return this.#giveFiles(input.fieldId, input.files, upload);
      // These may ask whether to leave the page, and must not hold up the queue meanwhile.
      case 'back':
        return void goBackFrom(this.target, this.mayUse).catch(() => {});
      case 'reload':
        return void reloadPage(this.target, this.mayUse).catch(() => {});
    }
  }

  async releasePointer(): Promise<void> {
    const events = this.#pointer.release();
    if (events.length > 0) await this.#deliver(events);
  }

  async probe(): Promise<Probe> {
    const probes = (await callDocuments(this.target.tab, 'probe')).map(({ value }) => value);
    const any = (fact: keyof Probe) => probes.some((probe) => probe[fact]);
    return {
      isDraggable: any('isDraggable'),
      looksLikeSlider: any('looksLikeSlider'),
      scrollsX: any('scrollsX'),
      scrollsY: any('scrollsY'),
    };
  }

  async #pressKey(key: string, fieldId: string | undefined): Promise<void> {
    const { tab } = this.target;
    const hasLeft = () =>
      tab.loads.destination !== undefined || performance.now() - tab.loads.committedAt < JUST_LEFT_MS;
    try {
      if (fieldId !== undefined) await this.#callField('moveCaretToEnd', fieldId);
    } catch (error) {
      if (tab.loads.commits > 0 && hasLeft()) return;
      throw error;
    }
    await this.#deliver(keystroke(key));
  }

  /** Rejects unless the events have arrived or have closed the page, as in a sign-in pop-up. */
  async #deliver(events: Input[]): Promise<void> {
    const { tab } = this.target;
    if (await this.#send(events)) return;
    await withTimeout(
      new Promise((resolve) => tab.ended.addEventListener('abort', resolve)),
      tab.ended.aborted ? 0 : CLOSE_TIMEOUT_MS,
    );
    if (!tab.ended.aborted) throw mayNotHaveArrived();
  }

  /**
   * Another extension's menu can make Chrome detach just as a field gets the focus, so the first key may be tried again
   * over a new selection. No later key is, since the last one can send the form.
   */
  async #replace(fieldId: string, text: string): Promise<void> {
    const [first = [], ...rest] = eventsToType(text === '' ? 1 : 0, text);
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      await this.#callField('selectAll', fieldId);
      if (await this.#send(first)) return this.#sendAll(rest, KEY_INTERVAL_MS);
    }
    throw mayNotHaveArrived();
  }

  async #sendAll(keys: Input[][], firstDelayMs = 0): Promise<void> {
    const { commits } = this.target.tab.loads;
    for (const [index, events] of keys.entries()) {
      const delayMs = index === 0 ? firstDelayMs : KEY_INTERVAL_MS;
      if (delayMs > 0) await sleep(delayMs);
      if (this.target.tab.loads.commits !== commits || !(await this.#send(events))) throw mayNotHaveArrived();
    }
  }

  #callField(name: 'focus' | 'moveCaretToEnd' | 'selectAll', id: string): Promise<void> {
    const [documentId, fieldId] = splitFieldId(id);
    return this.#require(() => callDocument(this.target.tab, documentId, name, fieldId));
  }

  #selectRange(id: string, range: TextRange): Promise<void> {
    const [documentId, fieldId] = splitFieldId(id);
    return this.#require(() => callDocument(this.target.tab, documentId, 'selectRange', fieldId, range));
  }

  async #giveFiles(id: string | undefined, heads: FileHead[], upload: Blob): Promise<void> {
    const [documentId = '', fieldId] = id === undefined ? [this.target.prompts.takeChooser(), null] : splitFieldId(id);
    const endOf = (count: number) => heads.slice(0, count).reduce((sum, { size }) => sum + size, 0);
    if (endOf(heads.length) !== upload.size) throw new Error('A part of the files is missing.');
    const files = await Promise.all(
      heads.map(async ({ name, mediaType }, index) => ({
        name,
        mediaType,
        base64: await toBase64(upload.slice(endOf(index), endOf(index + 1))),
      })),
    );
    await this.#require(() => callDocument(this.target.tab, documentId, 'giveFiles', fieldId, files));
  }

  /**
   * Sends events, and again only if Chrome took none of them. Resolves to false if the debugger was detached meanwhile:
   * then only the page knows whether they arrived. That also happens when an input closes its page.
   */
  async #send(events: Input[]): Promise<boolean> {
    const { tab } = this.target;
    for (let attempt = 1; ; attempt++) {
      let errors: unknown[] = [];
      await this.#require(async () => {
        const sending = Promise.allSettled(events.map((event) => sendInput(tab, event)));
        const outcomes = await withTimeout(sending, INPUT_TIMEOUT_MS);
        if (!outcomes) return false;
        errors = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
        return true;
      });
      if (errors.length === 0 || errors.length < events.length || !errors.every(wasNeverSent))
        return errors.length === 0;
      if (attempt === MAX_ATTEMPTS) throw new Error('The debugger keeps being detached.');
    }
  }

  /** Starts a change of the page, with no await after the checks. A dialog that the change opens ends the wait. */
  async #require(change: () => Promise<boolean | undefined>): Promise<void> {
    const { tab } = this.target;
    if (!this.target.isReady) await withTimeout(this.target.prepare(), INPUT_TIMEOUT_MS);
    const { obstacle, isReady } = this.target;
    if (!this.mayUse() || obstacle || tab.dialog || !isReady) throw new Error('The page takes no input.');
    const waiting = new AbortController();
    const dialogOpened = new Promise<boolean>((resolve) =>
      tab.onChange(waiting.signal, () => tab.dialog && resolve(true)),
    );
    const isApplied = await Promise.race([change(), dialogOpened]).finally(() => waiting.abort());
    if (!isApplied) throw new Error('The page did not take the input.');
  }
}

const mayNotHaveArrived = () => new Error('An input may not have arrived.');

/** The events for each key or insertion. */
function eventsToType(erase: number, text: string): Input[][] {
  const backspaces = Array.from({ length: erase }, () => keystroke('Backspace'));
  // Many editors start a paragraph only for the key.
  if (text === '\n') return [...backspaces, keystroke('Enter')];
  if (!TYPED_TEXT.test(text)) return text === '' ? backspaces : [...backspaces, [insertText(text)]];
  return [...backspaces, ...[...text].map((character) => eventsOf({ key: keyTyping(character), modifiers: [] }))];
}
