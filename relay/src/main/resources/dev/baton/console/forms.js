// Handles dialogs and prevents double submits. Not a module, so that it runs before any button can be pressed.
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 4;
/** After this a form can be sent again, in case the operator stopped the page from loading. */
const RESUBMIT_DELAY_MS = 15_000;
const loadedAt = Date.now();

// The second click of a double click would land on the dialog or the page that the first one brought up.
document.addEventListener(
  'click',
  (event) => {
    if (event.detail === 0 || !(event.target.closest('button') || event.target.matches('dialog'))) return;
    if (event.detail > 1 || repeatsClickOfEarlierPage(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      sessionStorage.batonClick = JSON.stringify({ at: Date.now(), x: event.clientX, y: event.clientY });
    }
  },
  { capture: true },
);

/** A browser's click count restarts on each page, so `event.detail` misses a double click across a page load. */
function repeatsClickOfEarlierPage({ clientX, clientY }) {
  const { at, x, y } = JSON.parse(sessionStorage.batonClick ?? '{}');
  const isNear = Math.hypot(clientX - x, clientY - y) <= DOUBLE_CLICK_PX;
  return isNear && at < loadedAt && Date.now() - at < DOUBLE_CLICK_MS;
}

// The relay replays its response to a repeat, but an OAuth client that gets its code twice treats the code as stolen.
const sentAt = new WeakMap();
document.addEventListener('submit', (event) => {
  const { target: form, submitter, timeStamp } = event;
  const staysHere = form.action.endsWith('/export') || submitter?.formTarget;
  if (form.method !== 'post' || staysHere) return;
  if (timeStamp - sentAt.get(form) < RESUBMIT_DELAY_MS) event.preventDefault();
  else sentAt.set(form, timeStamp);
});

document.addEventListener('click', ({ target, clientX, clientY }) => {
  // A click on the backdrop closes the dialog. Closing on mousedown would let the click reach the page behind.
  if (target.matches('dialog')) {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
  }
  // Fallback for browsers without the `command` attribute.
  const button = target.closest('[commandfor]');
  if (button && !('commandForElement' in button)) {
    const dialog = document.getElementById(button.getAttribute('commandfor'));
    if (dialog.open) dialog.close();
    else dialog.showModal();
  }
});

// The role dialog selects the role that the agent has in the chosen workspace.
document.addEventListener('change', ({ target }) => {
  const dialog = target.name === 'workspace' ? target.closest('dialog') : null;
  if (!dialog) return;
  const held = [...dialog.querySelectorAll('[data-role]')].find(({ dataset }) => dataset.workspace === target.value);
  target.form.elements.role.value = held?.dataset.role ?? 'none';
});

// A form that opens another tab stays on this page. Changing `once` on return makes its next submit a new one.
addEventListener('focus', () => {
  for (const once of document.querySelectorAll('form:has([formtarget]) [name=once]')) once.value += '+';
});
