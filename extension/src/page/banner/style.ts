import { CORNERS, type Placement } from '../../protocol/banner-placement';

// The CSS that positions the banner's frame.

const MARGIN_PX = 16;

/** An important rule for `:host` beats the page's own, and the page's selectors cannot reach the frame at all. */
const BASE_STYLE = `
  :host { all: initial !important; display: contents !important; }
  iframe {
    all: initial;
    position: fixed;
    z-index: 2147483647;
    display: block;
    max-width: calc(100% - ${2 * MARGIN_PX}px);
    max-height: calc(100% - ${2 * MARGIN_PX}px);
    border-radius: 14px;
    box-shadow: 0 0 0 1px rgb(128 128 128 / 35%), 0 12px 32px rgb(0 0 0 / 28%);
    color-scheme: light dark;
    user-select: none;
  }
  @media print { iframe { display: none; } }`;

/** The frame stays hidden until it has rendered and reported its size. */
export function bannerStyle(placement: Exclude<Placement, 'gone'> | undefined, hidden: boolean): string {
  const { corner = CORNERS[0], width = 380, height = 200 } = placement ?? {};
  const sides = corner.split(' ').map((side) => `${side}: ${MARGIN_PX}px;`);
  // A page that a device shows may be scaled down.
  const zoom = Math.max(1 / (visualViewport?.scale ?? 1), 1);
  const visibility = placement && !placement.isHidden && !hidden ? 'visible' : 'hidden';
  return `${BASE_STYLE} iframe { ${sides.join('')} width: ${width}px; height: ${height}px; zoom: ${zoom}; visibility: ${visibility}; }`;
}
