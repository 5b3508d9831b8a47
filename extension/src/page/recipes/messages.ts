import { toneOf } from '../../common/recipes/messages';
import type { PageMessage } from '../../protocol/page-calls/recipes';
import { containsNode, matchesSelector } from '../dom';
import { collectSecrets, maskAndTidy } from '../reading/masking';
import { gatherText } from '../reading/text';
import { isVisible } from '../reading/visibility';
import { deepQuery } from '../secrets/controls';

// Reads the alerts, toasts and status lines that a document shows.

const NAME_PARTS = 'error success alert message msg notice notification flash toast snackbar feedback'.split(' ');
/** A warning in a list of messages. Elsewhere the class also marks a manual's notes. */
const WARNINGS = '[class*=message i] > .warning';
const CANDIDATES = [
  WARNINGS,
  '[role=alert], [role=status], [aria-live=assertive], [aria-live=polite], [id*=error i]',
  ...NAME_PARTS.map((part) => `[class*=${part} i]`),
].join(', ');
const FIELDS = 'input:not([type=hidden], [type=button], [type=submit]), select, textarea, [contenteditable]';
/** These are styled as errors without being messages: buttons, cells, highlighted code. */
const NOT_MESSAGES =
  'html, body, a, button, option, label:not([class*=error]), tr, td, svg *, pre *, code *, [contenteditable] *';
const MAX_LENGTH = 300;
const MAX_CANDIDATES = 200;
const MAX_MESSAGES = 12;

const documentKey = Math.random().toString(36).slice(2);
const ids = new WeakMap<Element, string>();
let idCount = 0;

/** Errors come first, so that a page with many status lines does not crowd them out. */
export function visibleMessages(): PageMessage[] {
  const elements = deepQuery(document, CANDIDATES)
    .filter((element) => element.textContent.trim() !== '' && !matchesSelector(element, NOT_MESSAGES))
    .filter(isShown)
    .slice(0, MAX_CANDIDATES);
  if (elements.length > 0) collectSecrets();
  const found = elements.flatMap((element) => {
    const isLong = element.textContent.replace(/\s+/g, ' ').length > MAX_LENGTH * 10;
    const text = isLong || element.querySelector(FIELDS) ? '' : textOf(element);
    const tone = text
      ? toneOf(text, liveRoleOf(element), `${element.getAttribute('class') ?? ''} ${element.id}`)
      : undefined;
    return tone && (tone === 'error' || text.length <= MAX_LENGTH)
      ? [{ element, tone, text: text.slice(0, MAX_LENGTH) }]
      : [];
  });
  const isNeutral = ({ tone }: (typeof found)[number]) => tone === 'alert' || tone === 'status';
  const isAround = (outer: (typeof found)[number], inner: (typeof found)[number]) =>
    outer !== inner && containsNode(outer.element, inner.element);
  // Of nested messages, the one with a definite tone counts. A box of several toasts is not one message.
  const definite = found.filter(
    (each) => !(isNeutral(each) && found.some((other) => isAround(each, other) && !isNeutral(other))),
  );
  return definite
    .filter(
      (each) =>
        !definite.some(
          (other) => isAround(other, each) && (other.tone === each.tone || isNeutral(each) || other.tone === 'success'),
        ),
    )
    .sort((a, b) => Number(b.tone === 'error') - Number(a.tone === 'error'))
    .slice(0, MAX_MESSAGES)
    .map(({ element, tone, text }) => ({ id: idOf(element), tone, text }));
}

/** Without its buttons: a script may add "Dismiss" a moment later. */
function textOf(element: Element): string {
  return maskAndTidy(gatherText(element, undefined, (each) => matchesSelector(each, 'button, [role=button]')));
}

/** A region of one pixel speaks only to screen readers, and repeats titles and what the page shows anyway. */
function isShown(element: Element): boolean {
  return isVisible(element) && element.getBoundingClientRect().width > 1;
}

function liveRoleOf(element: Element): string {
  if (matchesSelector(element, `[role=alert], [aria-live=assertive], ${WARNINGS}`)) return 'alert';
  return matchesSelector(element, '[role=status], [aria-live=polite]') ? 'status' : '';
}

function idOf(element: Element): string {
  const id = ids.get(element) ?? `${documentKey}:${++idCount}`;
  ids.set(element, id);
  return id;
}
