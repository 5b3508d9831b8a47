import { PageBanner } from './page-banner';

globalThis.batonBanner ??= new PageBanner();
