export { documentsOf } from './frames';
export { locate } from './locate';
export { DocumentGone, isElementRemoved, PageDocument, type Target } from './page-document';
export { topDocument, topOf } from './top';
