import { elementsIn, holds } from '../dom';
import { boxesWith } from './boxes';
import { cluesOf } from './clues';
import { deepQuery, isTextField, parentOf, textIn } from './controls';
import { fingerprintOf } from './fingerprint';
import { kindOf, type SecretKind } from './kind';
import { perTask } from './per-task';

/** What is needed to know a secret field again when the page puts another element in its place. */
interface Trace {
  readonly field: Element;
  readonly kind: SecretKind | undefined;
  readonly parent: Element | null;
  readonly position: number;
  /** Its last text that was not empty. */
  text: string;
}

interface Memory {
  readonly traceOf: WeakMap<Element, Trace>;
  readonly recent: Trace[];
}

declare global {
  /** The engine and the watcher are separate bundles in one isolated world, which the page cannot reach. */
  var batonSecretFields: Memory | undefined;
}

globalThis.batonSecretFields ??= { traceOf: new WeakMap(), recent: [] };
const { traceOf, recent } = globalThis.batonSecretFields;

const MOST_TRACES = 200;
const FIELDS = 'input, textarea, [contenteditable]';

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
  return isSecretField(element) ? traceOf.get(element)?.kind : undefined;
}

/** Makes a field secret for as long as its document lives. */
export function markSecret(field: Element): void {
  if (!isSecretField(field)) keepTrace(field, undefined);
}

function keepTrace(field: Element, kind: SecretKind | undefined): void {
  const trace = { field, kind, parent: parentOf(field), position: positionOf(field), text: textIn(field) };
  traceOf.set(field, trace);
  if (recent.push(trace) > MOST_TRACES) recent.shift();
}

/** The texts in this document's secret fields, and in those that it has removed. A row of boxes gives one text. */
export function secretValues(): string[] {
  const present = deepQuery(document, FIELDS).filter(isSecretField);
  for (const trace of recent) trace.text = textIn(trace.field) || trace.text;
  return [...new Set([...present.map(wholeTextOf), ...recent.map((trace) => trace.text)])].filter(Boolean);
}

/** A field's text, or for one box of a row the whole row's. */
export function wholeTextOf(field: Element): string {
  return boxesWith(field)?.map(textIn).join('') ?? textIn(field);
}

const detect = perTask((field: HTMLElement) => kindOf(cluesOf(field)));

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
