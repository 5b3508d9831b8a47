import Turndown from 'turndown';
import type { Markdown } from '../../protocol/page-calls/reading';
import { stopIfExpired } from '../expiry';
import { elementOf, refOf } from '../refs';
import { flatElements } from './flat-tree';
import { mask } from './masking';
import { ReadableCopy } from './readable-copy';
import { isModal, isRendered, isVisible } from './visibility';

// Converts a page or an element to masked Markdown, for `browser_read`.

const MAX_COLUMN_SPAN = 50;

/** Converts the element `ref`, or else any open modal and the main content without the site's menus. */
export function markdown(ref?: string, withLinks = true): Markdown {
  if (ref) return convert([elementOf(ref)].filter(isRendered), false, withLinks);
  const everything = document.body ?? document.documentElement;
  const elements = flatElements().toArray();
  const modals = elements.filter((each) => isModal(each));
  const mains = elements.filter((each) => (each.localName === 'main' || each.role === 'main') && isVisible(each));
  const main = convert([...modals, ...(mains.length > 0 ? mains : [everything])], true, withLinks);
  return main.text ? main : convert([everything], false, withLinks);
}

function convert(roots: Element[], omitsNavigation: boolean, withLinks: boolean): Markdown {
  const iframes: Markdown['iframes'] = [];
  const copy = new ReadableCopy(omitsNavigation, (iframe) => {
    const marker = `frame${crypto.getRandomValues(new BigUint64Array(1))}end`;
    iframes.push({ ref: refOf(iframe), marker });
    return marker;
  });
  // Code blocks are replaced by markers while the text around them is tidied and indented.
  const blocks: string[] = [];
  const marker = `code${crypto.getRandomValues(new BigUint64Array(1))}n`;
  const body = copy.of(roots);
  if (!withLinks) for (const each of body.querySelectorAll('[data-address]')) each.removeAttribute('data-address');
  const text = converter(withLinks, (block) => `${marker}${blocks.push(block) - 1}end`)
    .turndown(body)
    .replace(/^[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .replace(new RegExp(`${marker}(\\d+)end`, 'g'), (_, index) => blocks[Number(index)] ?? '');
  return { text: mask(text), iframes };
}

function converter(withLinks: boolean, replaceWithMarker: (block: string) => string): Turndown {
  const turndown = new Turndown({ bulletListMarker: '-', hr: '---', emDelimiter: '*' });
  const escapeAll = turndown.escape;
  // Within a word an underscore means nothing to Markdown, and an agent may need to copy the word.
  turndown.escape = (text) => {
    stopIfExpired();
    return escapeAll(text)
      .replace(/(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu, '_')
      .replace(/\\\[(\/?hidden)\\\]/g, '[$1]');
  };
  const cells = new Map<Node, string>();
  const rule = (filter: Turndown.Filter, replacement: Turndown.ReplacementFunction) =>
    turndown.addRule(String(filter), { filter, replacement });

  rule('a', (content, link) => {
    const [label, address] = [oneLine(content), addressOf(link)];
    return label && address ? `[${label}](${address})` : content;
  });
  rule(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'], (content, heading) => {
    const text = oneLine(content);
    return text && `\n\n${'#'.repeat(Number(heading.localName[1]))} ${text}\n\n`;
  });
  rule('img', (_, image) => {
    const alt = oneLine(image.getAttribute('alt') ?? '');
    return alt && `![${turndown.escape(alt)}]${withLinks ? `(${addressOf(image)})` : ''}`;
  });
  rule('li', (content, item) => {
    const list = item.parentElement;
    const bullet = list instanceof HTMLOListElement ? `${list.start + [...list.children].indexOf(item)}. ` : '- ';
    return `${bullet}${content.trim().replace(/\n+/g, `\n${' '.repeat(bullet.length)}`)}\n`;
  });
  rule('pre', (_, block) => {
    const code = block.hasAttribute('data-field') ? block.textContent : codeIn(block).replace(/\n+$/, '');
    const fence = (code.match(/`{3,}/g) ?? []).reduce((longest, run) => (run >= longest ? `${run}\`` : longest), '```');
    const fenced = `${fence}${block.lang || (block.querySelector('[lang]')?.getAttribute('lang') ?? '')}\n${code}\n${fence}`;
    return `\n\n${isLayout(block.closest('table')) ? replaceWithMarker(fenced) : fenced}\n\n`;
  });
  rule(['del', 's'], (content) => `~~${content}~~`);
  rule('td', (content, cell) => {
    cells.set(cell, content);
    return isLayout(cell.closest('table')) ? `\n\n${content}\n\n` : '';
  });
  rule('table', (content, table) => {
    if (isLayout(table)) return content;
    const isInCell = !isLayout(table.parentElement?.closest('table') ?? null);
    if (isInCell) return [...table.querySelectorAll('td')].map((cell) => cells.get(cell)).join(' ');
    return `\n\n${content.trim()}\n\n${printTable(table, cells)}\n\n`;
  });
  return turndown;
}

const layouts = new WeakMap<Element, boolean>();

/** Whether a table is used for layout and not for data: it has no header, and contains tables, headings or code. */
function isLayout(table: Element | null): boolean {
  if (!table) return true;
  if (!layouts.has(table)) {
    const hasHeader = rowsOf(table)[0]?.querySelector(':scope > [data-header]');
    layouts.set(table, !hasHeader && table.querySelector('table, td :is(h1, h2, pre)') !== null);
  }
  return layouts.get(table) === true;
}

function rowsOf(table: Element): Element[] {
  return [...table.querySelectorAll('tr')].filter((row) => row.closest('table') === table);
}

function printTable(table: Element, cells: Map<Node, string>): string {
  const rows: string[][] = [];
  const elements = rowsOf(table);
  for (const [y, row] of elements.entries()) {
    let x = 0;
    for (const cell of [...row.querySelectorAll('td')].filter((each) => each.closest('tr') === row)) {
      while (rows[y]?.[x] !== undefined) x++;
      const text = oneLine(cells.get(cell) ?? '').replaceAll('|', '\\|');
      const width = Math.min(cell.colSpan, MAX_COLUMN_SPAN);
      for (let below = y; below < Math.min(y + Math.max(cell.rowSpan, 1), elements.length); below++) {
        const spanned = rows[below] ?? [];
        for (let i = 0; i < width; i++) spanned[x + i] = i === 0 ? text : '';
        rows[below] = spanned;
      }
    }
  }
  const filled = rows.filter((row) => row.some(Boolean));
  if (filled.length === 0) return '';
  // Markdown requires a header row. Use an empty one rather than present the first data row as a header.
  const hasHeader = elements[rows.indexOf(filled[0] ?? [])]?.querySelector('[data-header]');
  const [header = [], ...body] = hasHeader ? filled : [[], ...filled];
  const length = body.reduce((widest, row) => Math.max(widest, row.length), header.length);
  const print = (row: string[]) => `| ${Array.from({ length }, (_, x) => row[x] ?? '').join(' | ')} |`;
  return [header, Array(length).fill('---'), ...body].map(print).join('\n');
}

/** Highlighters draw each line of code as a block, or end it with a break. */
function codeIn(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? '';
  const code = [...node.childNodes].map(codeIn).join('');
  return /^(br|div|li|p)$/.test(node.localName) && !code.endsWith('\n') ? `${code}\n` : code;
}

function addressOf(element: Element): string {
  return (element.getAttribute('data-address') ?? '').replaceAll('(', '%28').replaceAll(')', '%29');
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
