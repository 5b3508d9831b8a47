/** The first is the default, because no desktop shows its notifications there. */
export const CORNERS = ['bottom left', 'top left', 'top right', 'bottom right'] as const;
export type Corner = (typeof CORNERS)[number];

/** The banner's corner, and the phase in which the person folded it. It unfolds when the phase changes. */
export interface Arrangement {
  corner: Corner;
  foldedIn?: string;
}

/** What the banner's frame tells its host in the page: where it wants to be, or that it is finished. */
export type Placement = { corner: Corner; width: number; height: number; isHidden?: boolean } | 'gone';
