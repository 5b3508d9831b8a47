import { MASK } from '../../common/secrets/mask';
import type { Covers } from '../../protocol/page-calls/reading';
import { withoutBanner } from '../banner/shared-host';
import { elementOf } from '../refs';
import { flatChildren, flatElements } from './flat-tree';
import { isFrameElement } from './iframes';
import { mask, maskedAttribute, secretSpansIn } from './masking';
import { frameBoxOf, pageBox, toBox } from './screenshot-extent';
import { fieldValueOf, optionsOf } from './states';

// Hides secrets while a screenshot is taken, and measures where they are.

const HIGHLIGHT = 'baton-cover';
/** Longer than a capture may take. Removes the covers if the worker has died. */
const COVER_TTL_MS = 15_000;

interface Hidden {
  elements: Element[];
  ranges: Range[];
}

let restore: (() => void) | undefined;

/** Hides secrets, the banner and every frame but `openIframes`, until `uncoverSecrets`. */
export function coverSecrets(openIframes: string[]): Covers {
  dropCovers();
  const hidden = toHide(openIframes);
  const { promise: uncovered, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(dropCovers, COVER_TTL_MS);
  const show = hide(hidden);
  withoutBanner(() => uncovered);
  restore = () => {
    restore = undefined;
    clearTimeout(timer);
    show();
    resolve();
  };
  return measure(hidden, openIframes);
}

/** Removes the covers and measures again, since the page may have moved or added something during the capture. */
export function uncoverSecrets(openIframes: string[]): Covers {
  dropCovers();
  return measure(toHide(openIframes), openIframes);
}

export function dropCovers(): void {
  restore?.();
}

function toHide(openIframes: string[]): Hidden {
  const open = new Set(openIframes.map(elementOf));
  const hidden: Hidden = { elements: [], ranges: [] };
  for (const element of flatElements()) {
    if (isFrameElement(element) ? !open.has(element) : drawsSecret(element)) hidden.elements.push(element);
    for (const node of flatChildren(element)) {
      if (node instanceof Text && !/^(script|style)$/.test(element.localName))
        hidden.ranges.push(...secretRangesIn(node));
    }
  }
  return hidden;
}

export function drawsSecret(element: Element): boolean {
  const texts = [fieldValueOf(element), maskedAttribute(element, 'placeholder'), maskedAttribute(element, 'alt')];
  if (element instanceof HTMLSelectElement && (element.multiple || element.size > 1)) texts.push(...optionsOf(element));
  if (element instanceof HTMLInputElement)
    texts.push(/button|submit|reset/.test(element.type) ? mask(element.value) : '');
  if (element.getAttributeNames().some((name) => maskedAttribute(element, name)?.includes(MASK))) {
    texts.push(...['::before', '::after'].map((part) => mask(getComputedStyle(element, part).content)));
  }
  return texts.some((text) => text?.includes(MASK));
}

function secretRangesIn(node: Text): Range[] {
  const echoes = secretSpansIn(node.getRootNode() as Document | ShadowRoot).get(node) ?? [];
  const rest = echoes.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), node.data);
  const spans = mask(rest) === rest ? echoes : [{ start: 0, end: node.length }];
  return spans.map(({ start, end }) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return range;
  });
}

/** Animations and highlights change how a page is drawn without touching its elements. */
function hide({ elements, ranges }: Hidden): () => void {
  const animations = elements.map((element) => element.animate({ opacity: 0 }, { fill: 'forwards' }));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`::highlight(${HIGHLIGHT}) { color: transparent; background: #555; text-shadow: none }`);
  const roots = new Set(ranges.map((range) => range.startContainer.getRootNode() as Document | ShadowRoot));
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  const highlight = new Highlight();
  for (const range of ranges) highlight.add(range);
  CSS.highlights.set(HIGHLIGHT, highlight);
  return () => {
    for (const animation of animations) animation.cancel();
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
    CSS.highlights.delete(HIGHLIGHT);
  };
}

function measure({ elements, ranges }: Hidden, openIframes: string[]): Covers {
  const drawn = elements.filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const { width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return {
    boxes: [...drawn, ...ranges].flatMap((each) => [...each.getClientRects()].map(toBox)),
    iframes: openIframes.map((ref) => ({ ref, frame: frameBoxOf(elementOf(ref)) })),
    viewport: { x: scrollX, y: scrollY, width, height },
    page: pageBox(),
    windowWidth: innerWidth,
  };
}
