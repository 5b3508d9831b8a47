import { wordsOf } from '../../common/secrets/words';
import { matchesSelector } from '../dom';
import { cluesOf } from '../secrets/clues';
import { textIn } from '../secrets/controls';
import { CAPTCHA } from './phrases';
import { formAround, isProminent, isShown } from './prominence';

// Detects an unsolved captcha.

const PROVIDER = /captcha|turnstile|challenges\.cloudflare\.com|arkoselabs|geetest/i;
const WIDGET =
  '.g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, altcha-widget, [data-sitekey], [id*=captcha i], [class*=captcha i]';
/** The badge of an invisible captcha, which scores the visitor and asks for nothing. */
const BADGE = '.grecaptcha-badge, [data-size=invisible], [src*="size=invisible"]';
/** Where a widget leaves its token once it has been solved. */
const RESPONSE = '[name$=captcha-response], [name=cf-turnstile-response], [name=frc-captcha-solution], [name=altcha]';

/** Whether a captcha is waiting to be solved, given the document's text fields and its visible inputs and frames. */
export function captchaIn(fields: Element[], shown: Element[]): boolean {
  const answers = fields.filter(isAnswerField);
  if (answers.length > 0) return answers.some((field) => textIn(field) === '' && blocksPage(field));
  if ([...document.querySelectorAll<HTMLInputElement>(RESPONSE)].some((response) => response.value)) return false;
  const widgets = [...document.querySelectorAll(WIDGET)].filter(isWidget);
  return [...shown.filter(isChallenge), ...widgets].some((element) => !element.closest(BADGE) && blocksPage(element));
}

function isAnswerField(field: Element): boolean {
  const { labels, names } = cluesOf(field as HTMLElement);
  return CAPTCHA.test(`${labels} | ${names}`) && !/\b(key|secret|url|search)\b/.test(`${labels} ${names}`);
}

function isChallenge(element: Element): boolean {
  if (element instanceof HTMLIFrameElement) {
    return isLargeEnough(element) && (PROVIDER.test(element.src) || CAPTCHA.test(wordsOf(element.title)));
  }
  const isUnticked = element instanceof HTMLInputElement && element.type === 'checkbox' && !element.checked;
  return isUnticked && /robot|human/.test(wordsOf(element.closest('label')?.textContent ?? element.ariaLabel ?? ''));
}

/**
 * Whether a captcha provider draws in this box. Small print or a heading with "captcha" in its class does not count.
 */
function isWidget(element: Element): boolean {
  if (!isShown(element) || !isLargeEnough(element) || matchesSelector(element, 'button, input, a, body, html'))
    return false;
  if (element.querySelector(BADGE) || element.textContent.trim().length > 120) return false;
  return (
    matchesSelector(element, '[data-sitekey], altcha-widget') ||
    element.querySelector('canvas, [role=checkbox], [role=slider]') !== null
  );
}

function isLargeEnough(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= 100 && height >= 30;
}

/** A captcha below an article protects the comment form, and does not block the article. */
function blocksPage(captcha: Element): boolean {
  return isProminent(formAround(captcha));
}
