// Finds a date in a pop-up calendar. Calendars have no common roles or attributes, so they are recognised by their
// content: the days of a month in order, under the month's name.

import { type Day, daysIn, type Month, monthsBetween, monthsIn, parseDay } from '../../../common/fill/dates';
import type { CalendarStep } from '../../../protocol/page-calls/fill';
import { matchesSelector } from '../../dom';
import { flatAncestors, flatChildren, flatContains, flatElements } from '../../reading/flat-tree';
import { elementOf, refOf } from '../../refs';
import { hasAppeared, isShown, popupAround } from './popups';

const MIN_DAYS_IN_MONTH = 28;
const DATE_ATTRIBUTES = ['data-date', 'data-day', 'datetime', 'aria-label', 'title'];
const FORWARD = /next|forward|right|^[›»>→]+$/i;
const BACK = /prev|back|left|^[‹«<←]+$/i;
const BY_YEAR = /year|super|d-arrow|double/i;

/** The next click in the calendar that a field has opened: the day, or the button that goes towards its month. */
export function nextCalendarStep(ref: string, iso: string): CalendarStep | undefined {
  const wanted = parseDay(iso);
  const grids = monthGridsFor(elementOf(ref));
  const [first] = grids;
  if (!wanted || !first) return undefined;
  const cell = grids.find(({ month }) => monthsBetween(month, wanted) === 0)?.cells[wanted.day - 1];
  if (cell) return { kind: 'day', ref: refOf(cell), isDisabled: isDisabledDay(cell) };
  const monthsAway = monthsBetween(first.month, wanted);
  const button = navigationButtonFor(first.cells[0] as Element, monthsAway);
  return { kind: 'turn', ref: button && refOf(button), monthsAway };
}

function monthGridsFor(field: Element): { cells: Element[]; month: Month }[] {
  const runs: Element[][] = [];
  for (const element of flatElements()) {
    const text = element.childElementCount === 0 ? element.textContent.trim() : '';
    if (!/^\d\d?$/.test(text) || matchesSelector(element, 'option') || !isShown(element)) continue;
    // Skips a week number between two rows, since it is not the next day.
    if (Number(text) === 1) runs.push([element]);
    else if (Number(text) === (runs.at(-1)?.length ?? 0) + 1) runs.at(-1)?.push(element);
  }
  return runs
    .filter((cells) => cells.length >= MIN_DAYS_IN_MONTH)
    .filter(([cell]) => cell && (hasAppeared(cell) || popupAround(cell, field)))
    .flatMap((cells, index, all) => {
      const month = monthOf(cells, index, all.length, field);
      return month ? [{ cells, month }] : [];
    });
}

/** Reads the month from a cell's date attribute, or else from the nearest heading, which adjacent grids may share. */
function monthOf(cells: Element[], index: number, count: number, field: Element): Month | undefined {
  const language = document.documentElement.lang;
  const cell = cells[19] as Element;
  const cellDate = [...flatAncestors(cell).take(3)]
    .flatMap((each) => DATE_ATTRIBUTES.flatMap((name) => daysIn(each.getAttribute(name) ?? '', language)))
    .find((day: Day) => day.day === 20 && day.year > 999);
  if (cellDate) return cellDate;
  for (const around of flatAncestors(cell).take(10)) {
    if (flatContains(around, field)) break;
    const months = monthsIn(shownText(around), language);
    if (months.length > 0) return months.length === count ? months[index] : months[0];
  }
  return undefined;
}

function shownText(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || getComputedStyle(node).display === 'none') return '';
  if (node instanceof HTMLSelectElement)
    return getComputedStyle(node).opacity === '0' ? '' : (node.selectedOptions[0]?.label ?? '');
  return node instanceof HTMLInputElement ? node.value : flatChildren(node).map(shownText).join(' ');
}

function navigationButtonFor(cell: Element, monthsAway: number): Element | undefined {
  const direction = monthsAway > 0 ? FORWARD : BACK;
  const namesOf = (each: Element) => [each.ariaLabel, each.getAttribute('title'), each.getAttribute('class')].join(' ');
  const isNavigationButton = (each: Element) => {
    const text = each.textContent.trim();
    return (
      (direction.test(namesOf(each)) || direction.test(text)) && !/\d/.test(text) && text.length < 20 && isShown(each)
    );
  };
  for (const around of flatAncestors(cell).take(10)) {
    const all = [...flatElements(around).filter(isNavigationButton)];
    const buttons = all.filter((each) => !all.some((outer) => outer !== each && flatContains(outer, each)));
    const byYear = buttons.find((each) => BY_YEAR.test(namesOf(each)));
    const byMonth = buttons.find((each) => !BY_YEAR.test(namesOf(each)));
    if (byMonth) return byYear && Math.abs(monthsAway) > 6 ? byYear : byMonth;
  }
  return undefined;
}

function isDisabledDay(cell: Element): boolean {
  return flatAncestors(cell)
    .take(3)
    .some((each) =>
      matchesSelector(each, ':disabled, [aria-disabled=true], [class*=disabled i]:not([class*="disabled:"])'),
    );
}
