import { CDP } from './cdp';
import { readStream } from './streams';
import type { Tab } from './tab';

/** Prints the tab as a PDF, without tags or an outline, which would hold attributes that no page shows. */
export async function printToPdf(tab: Tab): Promise<Blob> {
  const { stream = '' } = await tab[CDP].send('Page.printToPDF', {
    printBackground: true,
    preferCSSPageSize: true,
    generateTaggedPDF: false,
    generateDocumentOutline: false,
    transferMode: 'ReturnAsStream',
  });
  return readStream(tab, stream);
}
