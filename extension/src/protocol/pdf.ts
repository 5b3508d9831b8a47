/** What the worker posts to the PDF reader, with a port for the answer. */
export interface PdfRequest {
  file: Blob;
  /** Reading stops with the page on which the text reaches this length. */
  maxLength: number;
  timeoutMs: number;
}

/** What was read of a PDF. Nothing in it is masked. */
export type PdfContent =
  | {
      kind: 'read';
      /** The text of each page that was read. */
      pages: string[];
      pageCount: number;
      /** The addresses of those pages' links, the names of destinations, and the title. */
      attributes: string[];
    }
  | { kind: 'encrypted' | 'damaged' | 'too_complex' };
