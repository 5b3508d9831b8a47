import { PageBanner } from './page-banner';

// Entry point of the content script that puts the banner's frame into a page.

globalThis.batonBanner ??= new PageBanner();
