export { documentsOf } from './frames';
export { locate } from './locate';
export { DocumentGone, PageDocument, type Target } from './page-document';
export { topDocument, topOf } from './top';
