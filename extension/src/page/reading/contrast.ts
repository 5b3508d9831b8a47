import { overlaps } from '../../common/box';
import type { Box } from '../../protocol/page-calls/reading';
import { containsNode, matchesSelector } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { parentOf } from '../secrets/controls';
import { flatElements } from './flat-tree';

// Detects text that is invisible because it has the colour of its background.

/** Red, green and blue up to 255, and alpha up to 1. */
type Colour = readonly [number, number, number, number];

/** The largest difference in any channel that a reader does not notice. */
const MAX_UNNOTICED_DIFFERENCE = 12;
const MAX_SEARCHED_ELEMENTS = 400;

/** Whether an element's text, drawn in `box`, has the colour of its background. False if that cannot be determined. */
export function matchesBackground(element: Element, box: Box): boolean {
  const style = getComputedStyle(element);
  const isDrawing = element instanceof SVGElement;
  if (isDrawing && (style.stroke !== 'none' || /^(url|none)/.test(style.fill))) return false;
  const textColour = colourOf(isDrawing ? style.fill : style.webkitTextFillColor);
  const { colour: background, owner } = backgroundOf(element);
  if (!background) return false;
  if (
    [0, 1, 2].some(
      (i) => Math.abs((textColour[i] ?? 0) - (background[i] ?? 0)) * textColour[3] > MAX_UNNOTICED_DIFFERENCE,
    )
  )
    return false;
  if (style.textShadow !== 'none' || Number.parseFloat(style.webkitTextStrokeWidth) > 0) return false;
  return textColour[3] === 0 || !hasPictureBehind(element, owner, box);
}

/** The colour behind an element, and the nearest opaque box. No colour for a background image or a gradient. */
const backgroundOf = cachePerTask((element: Element): { colour?: Colour; owner: Element } => {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  if (backgroundImage !== 'none') return { owner: element };
  const own = colourOf(backgroundColor);
  if (own[3] === 1) return { colour: own, owner: element };
  const parent = element.assignedSlot ?? parentOf(element);
  const { colour: behind, owner } = parent ? backgroundOf(parent) : { colour: canvasColour(element), owner: element };
  const mix = (i: 0 | 1 | 2) => own[i] * own[3] + (behind?.[i] ?? 0) * (1 - own[3]);
  return { colour: behind && [mix(0), mix(1), mix(2), 1], owner };
});

/** Undefined in a frame, whose background comes from the parent document. */
function canvasColour(root: Element): Colour | undefined {
  if (window !== top) return undefined;
  return isDark(getComputedStyle(root).colorScheme) ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

function isDark(colorScheme: string): boolean {
  const meta = document.querySelector('meta[name=color-scheme]')?.getAttribute('content');
  const schemes = colorScheme === 'normal' ? (meta ?? '') : colorScheme;
  return schemes.includes('dark') && (!schemes.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
}

/** Text over a photograph has no background of its own: the picture belongs to a sibling or a pseudo-element. */
function hasPictureBehind(element: Element, owner: Element, box: Box): boolean {
  for (let each: Element | null = element; each; each = each === owner ? null : parentOf(each)) {
    const around = each;
    if (['::before', '::after'].some((part) => paints(getComputedStyle(around, part), true))) return true;
    const isBehind = (other: Element) =>
      !containsNode(other, element) &&
      overlaps(other.getBoundingClientRect(), box) &&
      (matchesSelector(other, 'img, video, canvas, svg, iframe, rect, path, circle, ellipse, polygon, image') ||
        paints(getComputedStyle(other), false));
    if (flatElements(around).take(MAX_SEARCHED_ELEMENTS).some(isBehind)) return true;
  }
  return false;
}

function paints({ content, backgroundImage, backgroundColor }: CSSStyleDeclaration, isPseudo: boolean): boolean {
  return !(isPseudo && content === 'none') && (backgroundImage !== 'none' || colourOf(backgroundColor)[3] > 0);
}

const colours = new Map<string, Colour>();

/** A canvas reads every notation that a computed style can have, `oklch()` included. */
function colourOf(written: string): Colour {
  let colour = colours.get(written);
  if (colour) return colour;
  const [red = 0, green = 0, blue = 0, alpha = 1] = /^rgba?\(/.test(written)
    ? (written.match(/[\d.]+/g) ?? []).map(Number)
    : parseWithCanvas(written);
  colour = [red, green, blue, alpha];
  colours.set(written, colour);
  return colour;
}

function parseWithCanvas(written: string): number[] {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!context) return [];
  context.fillStyle = written;
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data].map((value, i) => (i === 3 ? value / 255 : value));
}
