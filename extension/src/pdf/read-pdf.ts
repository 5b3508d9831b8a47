import { getDocument } from 'unpdf/pdfjs';
import type { PdfContent, PdfRequest } from '../protocol/pdf';

export async function readPdf({ file, maxLength, timeoutMs }: PdfRequest): Promise<PdfContent> {
  const stopAt = performance.now() + timeoutMs;
  try {
    const pdf = await getDocument({ data: await file.arrayBuffer(), verbosity: 0, useWasm: false }).promise;
    const pages: string[] = [];
    const links: string[] = [];
    for (let length = 0; pages.length < pdf.numPages && length < maxLength && performance.now() < stopAt; ) {
      const page = await pdf.getPage(pages.length + 1);
      const [{ items }, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
      const drawn = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
      const filled = annotations
        .filter(
          ({ fieldValue, hidden, password }) => typeof fieldValue === 'string' && fieldValue && !hidden && !password,
        )
        .map(({ fieldName, fieldValue }) => `${fieldName}: ${fieldValue}`);
      const text = [drawn, ...filled].join('\n').trim().slice(0, maxLength);
      pages.push(text);
      links.push(...annotations.flatMap(({ unsafeUrl, url }) => unsafeUrl ?? url ?? []));
      length += text.length;
    }
    const [{ info }, destinations] = await Promise.all([pdf.getMetadata(), pdf.getDestinations()]);
    const names = destinations instanceof Map ? [...destinations.keys()] : Object.keys(destinations);
    const title = 'Title' in info ? String(info.Title) : '';
    return { kind: 'read', pages, pageCount: pdf.numPages, attributes: [...links, ...names, title] };
  } catch (error) {
    return { kind: error instanceof Error && error.name === 'PasswordException' ? 'encrypted' : 'damaged' };
  }
}
