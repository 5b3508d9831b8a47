import { isDistinctive } from '../../common/secrets/values';
import { digestOf } from '../../common/teaching/digests';
import type { Digest } from '../../protocol/teaching';
import { containsNode, matchesSelector } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { deepQuery, isTextField, textIn, textInputs } from '../secrets/controls';
import { secretKindOf, secretValues } from '../secrets/fields';
import { formAround, isShown } from '../walls/prominence';
import { wallOf } from '../walls/wall';

// Decides which actions belong to a sign-in, and which values must stay out of a recording.

/** These user names identify nobody, and are in a site's own addresses: `/wp-admin/`, `/user/settings`. */
const DEFAULT_ACCOUNT = /^(admin|administrator|root|user|guest)$/i;

const isSignInPage = cachePerTask((_: Document) => ![undefined, 'captcha'].includes(wallOf()));

/** Whether the element is in the form of a sign-in page, or in a sign-in box on another page. Links are not. */
export function isPartOfSignIn(element: Element): boolean {
  if (!document.body || matchesSelector(element, 'a[href], [type=search]')) return false;
  if (isSignInPage(document)) return true;
  const passwords = textInputs(document).inputs.filter((field) => secretKindOf(field) === 'password');
  return passwords.some((password) => isSignInBox(password) && containsNode(formAround(password), element));
}

/** A user name and one password that is not a new one. */
function isSignInBox(password: HTMLInputElement): boolean {
  const fields = deepQuery(formAround(password), 'input, textarea').filter(
    (each) => isTextField(each) && isShown(each),
  );
  const others = fields.filter((field) => secretKindOf(field) === undefined);
  return fields.length === 2 && others.length === 1 && !password.autocomplete.includes('new-password');
}

/** The digests of this document's secrets and of a sign-in's user name, whether typed or filled in by the browser. */
export function enteredDigests(): Digest[] {
  const userNames = textInputs(document)
    .inputs.filter((field) => textIn(field) !== '' && !secretKindOf(field) && isPartOfSignIn(field))
    .flatMap((field) => [textIn(field), textIn(field).replace(/@.*/, '')])
    .filter((name) => !DEFAULT_ACCOUNT.test(name));
  return [...userNames, ...secretValues().filter(isDistinctive)].flatMap((value) => digestOf(value) ?? []);
}
