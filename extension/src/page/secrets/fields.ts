import { childElements, containsNode } from '../dom';
import { cachePerTask } from './cache-per-task';
import { cluesOf } from './clues';
import { codeBoxesOf } from './code-boxes';
import { fieldsIn, hasMarkupValue, isTextField, parentOf, textIn } from './controls';
import { fingerprintOf } from './fingerprint';
import { kindOf, type SecretKind } from './kind';
import { splitValueOf } from './split-secrets';

// Decides which fields are secret, and remembers them for the life of the document.

/** What is needed to recognise a secret field when the page replaces its element. */
interface SecretField {
  readonly field: Element;
  kind: SecretKind | undefined;
  readonly parent: Element | null;
  readonly position: number;
  /** The field's last non-empty text. */
  text: string;
  /** The last text entered, of the whole row if the field is one of several boxes. Never a value from the HTML. */
  entered: string;
}

interface SharedState {
  readonly recordOf: WeakMap<Element, SecretField>;
  readonly recent: SecretField[];
  /** Values that came from the HTML. A script may copy one into another field, as "show password" does. */
  readonly fromMarkup: Set<string>;
}

declare global {
  /** The engine and the watcher are separate bundles in one isolated world, which the page cannot reach. */
  var batonSecretFields: SharedState | undefined;
}

globalThis.batonSecretFields ??= { recordOf: new WeakMap(), recent: [], fromMarkup: new Set() };
const { recordOf, recent, fromMarkup } = globalThis.batonSecretFields;

const MAX_RECENT_FIELDS = 200;

let editedEarlier: readonly string[] = [];

/** Takes the fingerprints of the fields that the person edited in earlier documents of this origin. */
export function setEditedFields(fingerprints: readonly string[]): void {
  editedEarlier = fingerprints;
}

/**
 * Whether an element's value must not be shown: it asks for a password, a code or a card, or the person edited it.
 * Once true, always true, also for an element that replaces it.
 */
export function isSecretField(element: Element): boolean {
  if (recordOf.has(element)) return true;
  const isText = isTextField(element);
  if (!isText && !(element instanceof HTMLInputElement || element instanceof HTMLSelectElement)) return false;
  const kind = isText ? detect(element) : undefined;
  const predecessor = kind ? undefined : recent.find((record) => isReplacementOf(element, record));
  const wasEdited = editedEarlier.length > 0 && editedEarlier.includes(fingerprintOf(element) ?? '');
  if (kind || predecessor || wasEdited) trackField(element, kind ?? predecessor?.kind);
  return recordOf.has(element);
}

/** What a secret field asks for. A field that is secret only because the person edited it has no kind. */
export function secretKindOf(element: Element): SecretKind | undefined {
  const record = isSecretField(element) ? recordOf.get(element) : undefined;
  if (record && isTextField(element)) record.kind ??= detect(element);
  return record?.kind;
}

/** Makes a field secret for as long as its document lives. */
export function markSecret(field: Element): void {
  if (!isSecretField(field)) trackField(field, undefined);
}

function trackField(field: Element, kind: SecretKind | undefined): void {
  const record = {
    field,
    kind,
    parent: parentOf(field),
    position: positionOf(field),
    text: textIn(field),
    entered: '',
  };
  recordOf.set(field, record);
  if (recent.push(record) > MAX_RECENT_FIELDS) recent.shift();
}

/**
 * What was entered in this document's password, code and card fields, and in those that it has removed. A row of
 * boxes gives one text.
 */
export function secretValues(): string[] {
  const present = fieldsIn(document).flatMap((field) => (secretKindOf(field) && recordOf.get(field)) || []);
  const records = [...new Set([...present, ...recent])];
  for (const record of records) {
    record.text = textIn(record.field) || record.text;
    // A removed box no longer has a row, and its own text is only a part of the code.
    const isPiece = !record.field.isConnected && record.entered !== record.text && record.entered.includes(record.text);
    if (record.kind && !isPiece) record.entered = enteredIn(record.field) || record.entered;
  }
  return [...new Set(records.map(({ entered }) => entered))].filter(Boolean);
}

/** Whether any field of this document is masked and has or had a text. */
export function hasSecretFields(): boolean {
  return secretValues().length > 0 || recent.some(({ text }) => text !== '');
}

/** The fields that hold one code or card number together with this one. */
export function secretRowWith(field: Element): HTMLInputElement[] | undefined {
  const parts = codeBoxesOf(field) ? undefined : splitValueOf(field);
  return parts?.kind ? parts.fields : codeBoxesOf(field);
}

function enteredIn(field: Element): string {
  const filled = (secretRowWith(field) ?? [field]).filter((each) => textIn(each) !== '');
  const text = filled.map(textIn).join('');
  if (filled.every(hasMarkupValue)) fromMarkup.add(text);
  return fromMarkup.has(text) ? '' : text;
}

const detect = cachePerTask((field: HTMLElement) => splitValueOf(field)?.kind ?? kindOf(cluesOf(field)));

/** Whether `element` replaces a secret field. "Show password" swaps the input for a new one, or for a hidden copy. */
function isReplacementOf(element: Element, { field, parent, position, text }: SecretField): boolean {
  if (element.localName !== field.localName || isTextField(element) !== isTextField(field)) return false;
  if (isShown(field)) return false;
  const isSame = (name: string) =>
    !!field.getAttribute(name) && field.getAttribute(name) === element.getAttribute(name);
  if (isSame('name') || isSame('id')) return true;
  const isNear = !parent?.isConnected || containsNode(parentOf(parent) ?? parent, element);
  if (isNear && textIn(element) !== '' && textIn(element) === (textIn(field) || text)) return true;
  const isInItsPlace = !field.isConnected && parentOf(element) === parent && positionOf(element) === position;
  return isInItsPlace && !element.hasAttribute('name') && !element.id;
}

const isShown = cachePerTask((field: Element) => field.checkVisibility({ visibilityProperty: true }));

function positionOf(field: Element): number {
  return childElements(field.parentNode).indexOf(field);
}
