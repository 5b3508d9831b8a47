// Polls a handoff's link page and swaps in the new content, so that all text comes from the relay.
const REFRESH_MS = 1500;
const UNFINISHED = '[data-state="prepared"], [data-state="waiting"], [data-state="opened"]';
const REFUSED = 'The page was not brought up. The text above says why.';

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
    else if (changed || method === 'POST' || trouble.textContent !== REFUSED) trouble.textContent = '';
  } catch {
    trouble.textContent = 'The relay cannot be reached. Trying again…';
  }
}

async function poll() {
  // The card is taken out while the page shows the handoff itself.
  if (!document.hidden && main.isConnected) await refresh('GET');
  if (main.querySelector(UNFINISHED)) setTimeout(poll, REFRESH_MS);
}

main.addEventListener('click', (event) => {
  if (event.target.closest('[data-action="bring-up"]')) refresh('POST');
});
setTimeout(poll, REFRESH_MS);
