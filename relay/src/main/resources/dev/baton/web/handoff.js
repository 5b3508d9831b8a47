// Polls a handoff's link page and swaps in the new content, so that all text comes from the relay.
const REFRESH_MS = 1500;
const UNFINISHED = '[data-state="prepared"], [data-state="waiting"], [data-state="opened"]';
const UNREACHABLE = 'The relay cannot be reached. Trying again…';
const REFUSED = 'The page was not brought up. The text above says why.';
const NOT_STARTED = 'The relay could not start the browser. Your agent or “baton doctor” says why.';

const main = document.querySelector('main');
const trouble = document.querySelector('#trouble');

async function refresh(method) {
  try {
    const refused = method === 'POST' && !(await fetch(location.pathname, { method })).ok;
    const response = await fetch(location.pathname);
    if (response.status >= 500) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
    const card = fresh.querySelector('main');
    // Replacing an unchanged card would take the focus off its button.
    const changed = card.innerHTML !== main.innerHTML;
    if (changed) main.replaceChildren(...card.childNodes);
    document.title = fresh.title;
    if (refused) trouble.textContent = REFUSED;
    else if (changed || method === 'POST' || trouble.textContent === UNREACHABLE) trouble.textContent = '';
  } catch {
    trouble.textContent = UNREACHABLE;
  }
}

async function poll() {
  // The card is taken out while the page shows the handoff itself.
  if (!document.hidden && main.isConnected) await refresh('GET');
  if (main.querySelector(UNFINISHED)) setTimeout(poll, REFRESH_MS);
}

// A managed browser starts when a person sees this page, and not when a chat app preloads it.
async function startBrowser() {
  if (document.hidden) return document.addEventListener('visibilitychange', startBrowser, { once: true });
  const response = await fetch(`${location.pathname.replace(/\/$/, '')}/start`, { method: 'POST' });
  if (response.status === 409) trouble.textContent = NOT_STARTED;
}

if (main.hasAttribute('data-starts-browser')) startBrowser();
main.addEventListener('click', (event) => {
  if (event.target.closest('[data-action="bring-up"]')) refresh('POST');
});
setTimeout(poll, REFRESH_MS);
