import { wordsOf } from '../../common/secrets/words';
import { matchesSelector } from '../dom';
import { cachePerTask } from './cache-per-task';
import { codeBoxesOf } from './code-boxes';
import { isTextField, parentOf } from './controls';

/** The evidence for classifying a field. Each text is normalised by `wordsOf`, with ` | ` between its parts. */
export interface Clues {
  readonly type: string;
  readonly autocomplete: string;
  /** The field's names in the page's code: name, id and test attributes, plus "search" inside a search form. */
  readonly names: string;
  /** What the person reads: label, placeholder and title. */
  readonly labels: string;
  /** The placeholder as written, for those that show a shape such as `•••• ••••`. */
  readonly placeholder: string;
  readonly maxLength: number | undefined;
  readonly isNumeric: boolean;
  /** Drawn as dots, by its type or by a style. */
  readonly isObscured: boolean;
  readonly isBoxInRow: boolean;
  /** The text around the field. Slow, so it is read only when the other clues are inconclusive. */
  surroundings(): string;
}

const NAME_ATTRIBUTE =
  /^(name|id|formcontrolname|ng-model|v-model|data-.*(test|qa|cy|name|field|type|id|stripe|role).*)$/;
const LABEL_ATTRIBUTES = ['aria-label', 'placeholder', 'aria-placeholder', 'title', 'label'];
const CONTROLS = 'input:not([type=hidden]), select, textarea';
const SEARCH = 'search, [role=search], [role=searchbox]';
const MAX_LABEL_LENGTH = 120;
const MAX_SURROUNDINGS_LENGTH = 600;

export function cluesOf(field: HTMLElement): Clues {
  const input = field instanceof HTMLInputElement ? field : undefined;
  // A web component keeps the name and label on its host, and a bare input inside.
  const root = field.getRootNode();
  const carriers = root instanceof ShadowRoot && holdsOneField(root) ? [field, root.host] : [field];
  const labels = carriers.flatMap(labelTextsOf);
  return {
    type: input?.type ?? field.localName,
    autocomplete: carriers.map((carrier) => carrier.getAttribute('autocomplete')?.toLowerCase() ?? '').join(' '),
    names: joinWords([...carriers.flatMap(namesOf), field.closest(SEARCH) ? 'search' : '']),
    labels: joinWords([...labels, ...(labels.some((label) => /\p{L}{3}/u.test(label)) ? [] : [textBefore(field)])]),
    placeholder: input?.placeholder ?? '',
    maxLength: input && input.maxLength > 0 ? input.maxLength : undefined,
    isNumeric: /tel|number|numeric|decimal|\\d|0-9/.test(`${input?.type} ${field.inputMode} ${input?.pattern}`),
    isObscured: input?.type === 'password' || isStyledAsDots(field),
    isBoxInRow: codeBoxesOf(field) !== undefined,
    surroundings: () => surroundingsOf(field),
  };
}

/** The question of a `prompt()`, read as a field's label. */
export function cluesOfQuestion(question: string): Clues {
  const none = { autocomplete: '', names: '', placeholder: '', maxLength: undefined };
  const plain = { type: 'text', isNumeric: false, isObscured: false, isBoxInRow: false };
  return { ...none, ...plain, labels: wordsOf(question), surroundings: () => wordsOf(question) };
}

function joinWords(texts: readonly string[]): string {
  return texts
    .map((text) => wordsOf(text.trim().slice(0, MAX_LABEL_LENGTH)))
    .filter(Boolean)
    .join(' | ');
}

function namesOf(element: Element): string[] {
  return element
    .getAttributeNames()
    .flatMap((name) => (NAME_ATTRIBUTE.test(name) ? [element.getAttribute(name) ?? ''] : []));
}

function labelTextsOf(element: Element): string[] {
  const root = element.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return [];
  const named = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const labels = [
    ...named.map((id) => root.getElementById(id)),
    labelsByTarget(root).get(element.id),
    element.closest('label'),
  ];
  return [
    ...labels.map((label) => label?.textContent),
    ...LABEL_ATTRIBUTES.map((name) => element.getAttribute(name)),
  ].flatMap((text) => (text?.trim() ? [text] : []));
}

/** `input.labels` searches the whole document for each input, which is quadratic on a long form. */
const labelsByTarget = cachePerTask((root: Document | ShadowRoot) => {
  const labels = [...root.querySelectorAll<HTMLLabelElement>('label[for]:not([for=""])')];
  return new Map(labels.reverse().map((label) => [label.htmlFor, label]));
});

const holdsOneField = cachePerTask(
  (around: ParentNode) => [...around.querySelectorAll(CONTROLS)].filter(isTextField).length <= 1,
);

/** The nearby text that looks like the field's label, although no markup links the two. */
function textBefore(field: Element): string {
  let inner = field;
  for (let depth = 0; depth < 5; depth++) {
    for (let node = inner.previousSibling, steps = 0; node && steps < 6; node = node.previousSibling, steps++) {
      if (node instanceof Element && (matchesSelector(node, CONTROLS) || node.querySelector(CONTROLS))) return '';
      const text = node instanceof Comment ? '' : (node.textContent?.trim() ?? '');
      if (/\p{L}/u.test(text)) return text.length <= MAX_LABEL_LENGTH ? text : '';
    }
    const outer = parentOf(inner);
    if (!outer) break;
    const floating = inner.nextElementSibling;
    if (floating && matchesSelector(floating, 'label, [class*=label i]') && holdsOneField(outer))
      return floating.textContent ?? '';
    inner = outer;
  }
  return '';
}

function isStyledAsDots(field: Element): boolean {
  const style = getComputedStyle(field);
  return (
    /disc|circle|square/.test(style.getPropertyValue('-webkit-text-security')) ||
    /text-security|password|dotsfont/i.test(style.fontFamily)
  );
}

const textOf = cachePerTask((element: Element) => (element instanceof HTMLElement ? element.innerText : ''));

/** The text of the widest ancestor whose text is still short, with the ids and actions of the ancestors up to it. */
function surroundingsOf(field: Element): string {
  const texts: string[] = [];
  let around = parentOf(field);
  for (let depth = 0; around && depth < 8; depth++, around = parentOf(around)) {
    const text = textOf(around);
    if (text.length > MAX_SURROUNDINGS_LENGTH) break;
    texts[0] = text;
    texts[depth + 1] = `${around.getAttribute('id') ?? ''} ${around.getAttribute('action') ?? ''}`;
  }
  return texts.map(wordsOf).join(' | ');
}
