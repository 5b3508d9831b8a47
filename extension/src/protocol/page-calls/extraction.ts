/** A collection is a table, a grid or a list of like items. This finds it again when its element has been replaced. */
export interface CollectionMark {
  ref: string;
  /** Its tag, id and first class. */
  signature: string;
  /** The tags of its ancestors. */
  path: string;
  /** Its position among the `count` visible elements with that signature and path. */
  ordinal: number;
  count: number;
  /** Which children are a list's items. A table has none. */
  items?: ItemRule;
}

export interface ItemRule {
  tag: string;
  className?: string;
  /** Whether the items are the list's grandchildren, as when cards are laid out in rows. */
  isGrouped?: boolean;
}

export interface Candidate {
  mark: CollectionMark;
  description: string;
  /** How likely it is to be the page's main collection, relative to the others. */
  score: number;
  /** Such a grid cannot be read. */
  isOnCanvas: boolean;
}

/** Finds the control for the next page again. */
export interface NextMark {
  ref: string;
  label: string;
  signature: string;
  /** How many levels above the collection their common ancestor is. */
  distance: number;
  /** How many controls in the document look like it. */
  count: number;
  /** Whether it is a page's number, so that each press takes the number after the current page's. */
  isNumber?: boolean;
}

export type NextState = { kind: 'enabled'; ref: string } | { kind: 'disabled' | 'absent' | 'unclear' };

/** Identifies a row among others with the same content. */
export interface RowPlace {
  hash: number;
  /** Its `aria-rowindex` or `aria-posinset`. */
  index?: number;
  /** Its position in the scrolled content. */
  top: number;
  left: number;
  /** Its position among the rows in the DOM. */
  line: number;
}

export interface ScannedRow {
  /** Masked texts, by column key. */
  cells: Record<string, string>;
  place: RowPlace;
}

export interface Column {
  key: string;
  /** Empty if the page gives it no name. */
  name: string;
}

/** For each kind of field in a list's items, whether all of its classes identify it, or only the first. */
export type FieldKinds = Record<string, boolean>;

export interface ScanStart {
  /** The scan goes on after this row. Without it, the scan starts at the top. */
  after?: RowPlace;
  /** How long that row gets to appear. */
  waitMs: number;
  fieldKinds: FieldKinds;
}

export interface Batch {
  rows: ScannedRow[];
  columns: Column[];
  fieldKinds: FieldKinds;
  /** `lost` means that the last row which was read is no longer where it was. */
  state: 'more' | 'end' | 'lost';
  /** Reasons why rows or cells may be missing. */
  doubts: string[];
}

/** What a collection and the page around it show now. */
export interface CollectionStatus {
  /** Changes when the drawn rows do. */
  fingerprint: number;
  hasRows: boolean;
  isBusy: boolean;
  showsError: boolean;
  /** Whether the collection ends where its pane or page does, as one that grows on scrolling would. */
  mayGrow: boolean;
  /** The number of rows that the page declares, or -1 if it declares that it does not know. */
  total?: number;
  /** The total that a text such as "1-20 of 137" gives. */
  writtenTotal?: number;
  /** The number of rows at which a text such as "First 500 results" says that the rest were cut off. */
  limit?: number;
  /** Whether it says so, as in "Page 7 of 7". */
  isLastPage: boolean;
  /** Descriptions of what shows that there are later and earlier pages. */
  later?: string;
  earlier?: string;
  footer?: string;
}

export interface ExtractionCalls {
  /** The collections at or in `ref`, or in the whole document, the likeliest first. */
  findCollections(ref?: string): Candidate[];
  /** Undefined if the document has no such collection. */
  findCollectionAgain(mark: CollectionMark): CollectionMark | undefined;
  beginScan(mark: CollectionMark, start: ScanStart): void;
  /** Scrolls and reads for a fraction of a second. */
  scanRows(limit: number): Promise<Batch>;
  /** Scrolls to the very end, where a page may load more rows. */
  scrollPastRows(): Promise<void>;
  /** Scrolls back to where the first scan began. */
  restoreScroll(): void;
  collectionStatus(mark: CollectionMark, afterMs: number): Promise<CollectionStatus | undefined>;
  /** Throws if the element is not fit to be pressed repeatedly. */
  markNext(ref: string, collection: CollectionMark): NextMark;
  findNext(mark: NextMark, collection: CollectionMark): NextState;
}
