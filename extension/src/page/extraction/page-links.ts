// Reads a pager that lists page numbers.

const CURRENT_CLASS = /(?:^|[\s_-])(?:active|current|selected)(?:\s|$)/i;
const ELLIPSIS = /^(?:…|\.{3})$/;

export interface PageLinks {
  readonly current?: number;
  /** The controls for the page after and before the current one. */
  readonly later?: Element;
  readonly earlier?: Element;
  /** A control that may lead to a later page, if `later` was not found. */
  readonly maybeLater?: Element;
}

/** @param controls the enabled controls among `elements` */
export function pageLinksIn(elements: Element[], controls: Element[]): PageLinks {
  const numbered = controls.filter(numberOf);
  const linksByPage = Map.groupBy(numbered, numberOf);
  const linkTo = (page: number) => linksByPage.get(page)?.[0];
  const inSequence = numbered.filter((each) => linkTo(numberOf(each) + 1) ?? linkTo(numberOf(each) - 1));
  const marked = elements.filter(isMarkedCurrent);
  const current =
    marked.map(numberOf).find(Boolean) ?? unlinkedNumberAmong(numbered) ?? (linkTo(2) && !linkTo(1) ? 1 : undefined);
  if (current === undefined) return { maybeLater: inSequence[1] };
  const earlier = linkTo(current - 1);
  // Some pagers show ten numbers at a time, and "…" leads to the next ten.
  const following = earlier ? controls.slice(controls.indexOf(earlier) + 1) : [];
  const maybeLater = following.find(
    (each) =>
      earlier &&
      pagerOf(each) === pagerOf(earlier) &&
      (ELLIPSIS.test(each.textContent.trim()) || numberOf(each) > current),
  );
  return { current, earlier, later: linkTo(current + 1), maybeLater };
}

function isMarkedCurrent(element: Element): boolean {
  return (element.ariaCurrent ?? 'false') !== 'false' || CURRENT_CLASS.test(element.getAttribute('class') ?? '');
}

function numberOf(element: Element): number {
  return Number(/^(?:page )?(\d+)$/i.exec(element.textContent.trim())?.[1]);
}

/** The element whose children are a pager's numbers. A link may have a wrapper, such as a list item. */
function pagerOf(link: Element): Element | null {
  let item = link;
  while (item.parentElement?.textContent.trim() === link.textContent.trim()) item = item.parentElement;
  return item.parentElement;
}

/** Where no page is marked, the current one is the number that is no link, beside the link to a page next to it. */
function unlinkedNumberAmong(links: Element[]): number | undefined {
  const numbers = new Set(links.map(numberOf));
  for (const link of links) {
    const found = [...(pagerOf(link)?.childNodes ?? [])]
      .map((node) => Number(/^\W*(?:pages?\W*)?(\d+)\W*$/i.exec(node.textContent ?? '')?.[1]))
      .find((each) => each > 0 && !numbers.has(each) && Math.abs(each - numberOf(link)) === 1);
    if (found) return found;
  }
  return undefined;
}
