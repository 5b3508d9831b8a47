import { isVisible } from '../reading/visibility';
import { refOf } from '../refs';
import { deepQuery } from '../secrets/controls';
import { wallOf } from '../walls/wall';

const SIGN_IN = /^\W*((sign|log)[ -]?(in|on)|anmelden|einloggen|se connecter|connexion|iniciar sesi[oó]n)\b.{0,20}$/i;

/** The document's HTTP status, its wall, the ref of its main part, and whether it offers sign-in or rejects a field. */
export function pageStatus() {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const main = [...document.querySelectorAll('main, [role=main]')].find(isVisible);
  return {
    status: load?.responseStatus ?? 0,
    wall: wallOf(),
    main: main && refOf(main),
    offersSignIn: deepQuery(document, 'a[href], button').some(isSignInControl),
    refusesField: deepQuery(document, '[aria-invalid=true], :user-invalid').some(isFilled),
  };
}

function isSignInControl(element: Element): boolean {
  // A table of users may have a column called Login.
  return SIGN_IN.test(element.textContent?.trim() ?? '') && !element.closest('th') && isVisible(element);
}

/** Empty fields are ignored: after a successful submit, a cleared form may mark its required fields invalid again. */
function isFilled(field: Element): boolean {
  return Boolean((field as HTMLInputElement).value) && isVisible(field);
}
