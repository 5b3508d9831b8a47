import { elementsIn, holds } from '../dom';
import { perTask } from './cache-per-task';
import { cluesOf } from './clues';
import { boxesWith } from './code-boxes';
import { fieldsIn, hasMarkupValue, isTextField, parentOf, textIn } from './controls';
import { fingerprintOf } from './fingerprint';
import { kindOf, type SecretKind } from './kind';
import { partsWith } from './split-secrets';

/** What is needed to know a secret field again when the page puts another element in its place. */
interface Trace {
  readonly field: Element;
  kind: SecretKind | undefined;
  readonly parent: Element | null;
  readonly position: number;
  /** Its last text that was not empty. */
  text: string;
  /** The same, of its whole row if it is one box of several, and never a text that came in the markup. */
  entered: string;
}

interface Memory {
  readonly traceOf: WeakMap<Element, Trace>;
  readonly recent: Trace[];
  /** A page's script may copy such a text into another field, as "show password" does. */
  readonly fromMarkup: Set<string>;
}

declare global {
  /** The engine and the watcher are separate bundles in one isolated world, which the page cannot reach. */
  var batonSecretFields: Memory | undefined;
}

globalThis.batonSecretFields ??= { traceOf: new WeakMap(), recent: [], fromMarkup: new Set() };
const { traceOf, recent, fromMarkup } = globalThis.batonSecretFields;

const MOST_TRACES = 200;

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
  if (traceOf.has(element)) return true;
  const isText = isTextField(element);
  if (!isText && !(element instanceof HTMLInputElement || element instanceof HTMLSelectElement)) return false;
  const kind = isText ? detect(element) : undefined;
  const predecessor = kind ? undefined : recent.find((trace) => succeeds(element, trace));
  const wasEdited = editedEarlier.length > 0 && editedEarlier.includes(fingerprintOf(element) ?? '');
  if (kind || predecessor || wasEdited) keepTrace(element, kind ?? predecessor?.kind);
  return traceOf.has(element);
}

/** What a secret field asks for. A field that is secret only because the person edited it has no kind. */
export function secretKindOf(element: Element): SecretKind | undefined {
  const trace = isSecretField(element) ? traceOf.get(element) : undefined;
  if (trace && isTextField(element)) trace.kind ??= detect(element);
  return trace?.kind;
}

/** Makes a field secret for as long as its document lives. */
export function markSecret(field: Element): void {
  if (!isSecretField(field)) keepTrace(field, undefined);
}

function keepTrace(field: Element, kind: SecretKind | undefined): void {
  const trace = { field, kind, parent: parentOf(field), position: positionOf(field), text: textIn(field), entered: '' };
  traceOf.set(field, trace);
  if (recent.push(trace) > MOST_TRACES) recent.shift();
}

/**
 * What was entered in this document's password, code and card fields, and in those that it has removed. A row of
 * boxes gives one text.
 */
export function secretValues(): string[] {
  const present = fieldsIn(document).flatMap((field) => (secretKindOf(field) && traceOf.get(field)) || []);
  const traces = [...new Set([...present, ...recent])];
  for (const trace of traces) {
    trace.text = textIn(trace.field) || trace.text;
    // A box that was removed has no row any more, and its text is only a piece.
    const isPiece = !trace.field.isConnected && trace.entered !== trace.text && trace.entered.includes(trace.text);
    if (trace.kind && !isPiece) trace.entered = enteredIn(trace.field) || trace.entered;
  }
  return [...new Set(traces.map(({ entered }) => entered))].filter(Boolean);
}

/** Whether any field of this document is masked and has or had a text. */
export function hasSecretFields(): boolean {
  return secretValues().length > 0 || recent.some(({ text }) => text !== '');
}

/** The fields that hold one code or card number together with this one. */
export function secretRowWith(field: Element): HTMLInputElement[] | undefined {
  const parts = boxesWith(field) ? undefined : partsWith(field);
  return parts?.kind ? parts.fields : boxesWith(field);
}

function enteredIn(field: Element): string {
  const filled = (secretRowWith(field) ?? [field]).filter((each) => textIn(each) !== '');
  const text = filled.map(textIn).join('');
  if (filled.every(hasMarkupValue)) fromMarkup.add(text);
  return fromMarkup.has(text) ? '' : text;
}

const detect = perTask((field: HTMLElement) => partsWith(field)?.kind ?? kindOf(cluesOf(field)));

/** "Show password" swaps the input for a new one, or for a twin that was hidden beside it. */
function succeeds(element: Element, { field, parent, position, text }: Trace): boolean {
  if (element.localName !== field.localName || isTextField(element) !== isTextField(field)) return false;
  if (isShown(field)) return false;
  const isSame = (name: string) =>
    !!field.getAttribute(name) && field.getAttribute(name) === element.getAttribute(name);
  if (isSame('name') || isSame('id')) return true;
  const isNear = !parent?.isConnected || holds(parentOf(parent) ?? parent, element);
  if (isNear && textIn(element) !== '' && textIn(element) === (textIn(field) || text)) return true;
  const isInItsPlace = !field.isConnected && parentOf(element) === parent && positionOf(element) === position;
  return isInItsPlace && !element.hasAttribute('name') && !element.id;
}

const isShown = perTask((field: Element) => field.checkVisibility({ visibilityProperty: true }));

function positionOf(field: Element): number {
  return elementsIn(field.parentNode).indexOf(field);
}
