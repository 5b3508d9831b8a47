import { wordsOf } from '../../common/secrets/words';
import type { Wall } from '../../protocol/wire';
import { containsNode, matchesSelector } from '../dom';
import { cluesOf } from '../secrets/clues';
import { deepQuery, isTextField } from '../secrets/controls';
import { secretKindOf } from '../secrets/fields';
import { ACCOUNT, KEY } from '../secrets/vocabulary';
import { captchaIn } from './captcha';
import * as phrases from './phrases';
import { formAround, headingsOf, isProminent, isShown } from './prominence';

// Detects a wall: a page that only the person can get past, such as a sign-in, a one-time code or a captcha.

const BUTTONS = 'button, input[type=submit], input[type=button], [role=button]';

/** The wall that this document shows, if that is its main content. */
export function wallOf(): Wall | undefined {
  if (!document.body) return undefined;
  const found = deepQuery(document, 'input, iframe');
  const fields = found.filter(
    (element) => isTextField(element) && isShown(element) && !matchesSelector(element, ':disabled'),
  );
  const codes = fields.filter((field) => secretKindOf(field) === 'one_time_code');
  const passwords = fields.filter((field) => secretKindOf(field) === 'password');

  if (captchaIn(fields, found.filter(isShown))) return 'captcha';
  if (passwords.some((field) => asksToSignIn(field, fields, passwords))) return 'login';
  if (codes.some((field) => asksForCode(field, fields, codes))) return 'otp';
  if (passwords.length > 0 || fields.length > 2) return undefined;
  if (fields.some(asksForAccount)) return 'login';
  return fields.length === 0 && asksForPasskey() ? 'passkey' : undefined;
}

/** Whether the form asks for an existing password, as opposed to one that the person chooses or stores. */
function asksToSignIn(password: Element, fields: Element[], passwords: Element[]): boolean {
  const form = formAround(password);
  const isInForm = (field: Element) => containsNode(form, field) || field === password;
  if (passwords.filter(isInForm).length > 1 || fields.filter(isInForm).length > 4) return false;
  const { autocomplete, labels, names } = cluesOf(password as HTMLElement);
  if (phrases.NEW.test(labels) || !isProminent(form)) return false;
  const action = actionOf(form);
  if (phrases.SIGN_IN.test(action)) return true;
  if (phrases.SIGN_UP.test(action) || phrases.CHANGE.test(action)) return false;
  const headings = headingsOf(form);
  if (/current-password/.test(autocomplete) || phrases.SIGN_IN.test(headings)) return true;
  if (phrases.SIGN_UP.test(headings) || phrases.CHANGE.test(headings)) return false;
  return !/new-password/.test(autocomplete) && !(KEY.test(`${labels} | ${names}`) && fields.length > 2);
}

function asksForCode(code: Element, fields: Element[], codes: Element[]): boolean {
  const form = formAround(code);
  const others = fields.filter((field) => containsNode(form, field) && !codes.includes(field));
  return others.length <= 3 && isProminent(form);
}

/** Whether this is the first step of a two-step sign-in, which then asks for the password or sends a link. */
function asksForAccount(field: Element): boolean {
  const { type, autocomplete, labels, names } = cluesOf(field as HTMLElement);
  if (!ACCOUNT.test(`${type} ${autocomplete} | ${labels} | ${names}`)) return false;
  const form = formAround(field);
  const action = actionOf(form);
  if (phrases.SIGN_UP.test(action) && !phrases.SIGN_IN.test(action)) return false;
  // In several languages one word means both signing in and subscribing.
  if (/newsletter/i.test(form.textContent)) return false;
  const mentionsSignIn =
    phrases.SIGN_IN.test(action) || (phrases.CONTINUE.test(action) && phrases.SIGN_IN.test(headingsOf(form)));
  return mentionsSignIn && isProminent(form);
}

/** The browser's passkey prompt cannot be observed, so this looks for a short page that says to use a key. */
function asksForPasskey(): boolean {
  if (document.getElementsByTagName('*').length > 1500 && !document.querySelector(':modal, [aria-modal=true]'))
    return false;
  return deepQuery(document, `h1, h2, h3, p, ${BUTTONS}`).some((element) => {
    const text = wordsOf(element.textContent.slice(0, 200));
    if (!phrases.PASSKEY.test(text) || !phrases.USE.test(text) || phrases.MANAGE.test(text)) return false;
    if (element.closest('article') || !isShown(element)) return false;
    const form = formAround(element);
    return isProminent(form) && form.innerText.length < 600 && !phrases.MANAGE.test(headingsOf(form));
  });
}

/** The label of the button that sends a form: its first submit button, or else all of its buttons. */
function actionOf(form: Element): string {
  const labelled = deepQuery(form, BUTTONS).filter((button) => isShown(button) && labelOf(button) !== '');
  const submit = labelled.find((button) => button.matches('[type=submit]'));
  return (submit ? [submit] : labelled).map(labelOf).join(' | ');
}

function labelOf(button: Element): string {
  const host = (button.getRootNode() as Partial<ShadowRoot>).host;
  const text = button instanceof HTMLInputElement ? button.value : button.textContent.trim() || host?.textContent;
  return wordsOf((text || button.ariaLabel || '').slice(0, 80));
}
