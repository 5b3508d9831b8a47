import { refOf } from '../../refs';
import { flatElements } from '../../seeing/flat-tree';
import { isVisible } from '../../seeing/visibility';
import { compareDays, type Day, daysIn, parseDay } from './dates';

const DATED = ['data-date', 'data-day', 'data-value', 'datetime', 'aria-label', 'title'];
const MONTH_VIEW = 20;

/** In an open calendar, the cell of a day, or else the button that turns towards its month. */
export function findDay(iso: string): { ref: string; isDay: boolean } | undefined {
  const wanted = parseDay(iso);
  const elements = [...flatElements()];
  const cells = elements.flatMap((element) => {
    const day = dayOf(element);
    return day && isVisible(element) ? [{ element, day }] : [];
  });
  const middle = cells[cells.length >> 1];
  if (!wanted || !middle || cells.length < MONTH_VIEW) return undefined;
  const cell = cells.find(({ day }) => compareDays(day, wanted) === 0);
  if (cell) return { ref: refOf(cell.element), isDay: true };

  const way = compareDays(wanted, middle.day) > 0 ? /next/i : /prev/i;
  for (let around = middle.element.parentElement; around; around = around.parentElement) {
    const button = flatElements(around).find((each) => {
      const words = `${each.ariaLabel} ${each.getAttribute('title')} ${each.getAttribute('class')}`;
      return way.test(words) && !/year/i.test(words) && !dayOf(each) && isVisible(each);
    });
    if (button) return { ref: refOf(button), isDay: false };
  }
  return undefined;
}

function dayOf(element: Element): Day | undefined {
  for (const name of DATED) {
    const text = element.getAttribute(name);
    const days = text && /\d{4}/.test(text) ? daysIn(text, document.documentElement.lang) : [];
    if (days.length === 1) return days[0];
  }
  return undefined;
}
