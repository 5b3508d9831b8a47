// Runs on every console page: live regions, sign-in, extension detection, Copy buttons and upload limits.
import { poll, refreshLiveRegions } from './live.js';

// A notice is shown once, so its parameter is removed from the page's URL.
history.replaceState(null, '', location.href.replace(/[?&]notice=\w*$/, ''));
refreshLiveRegions();

// A sign-in link is submitted only once the page is visible, so a preloaded page does not consume it.
const link = document.querySelector('[data-submit-when-visible]');
if (link && !document.hidden) signIn();
else if (link) document.addEventListener('visibilitychange', signIn, { once: true });

function signIn() {
  // A click would resubmit the used link, and lose the session that was just created.
  link.querySelector('button').disabled = true;
  link.submit();
}

// A page that asks for a sign-in continues once another tab has signed in.
const next = document.querySelector('[data-once-signed-in]')?.dataset.onceSignedIn;
if (next) {
  poll(async () => {
    if ((await fetch('/signin', { redirect: 'manual' })).type === 'opaqueredirect') location.replace(next);
  });
}

// The relay cannot detect an extension that is not paired yet, but this page can.
const extensionId = document.querySelector('[data-extension]')?.dataset.extension;
if (extensionId) {
  poll(async () => {
    const heading = document.querySelector('#extension h2:not(.done)');
    if (!heading || !(await fetch(`chrome-extension://${extensionId}/banner.html`)).ok) return;
    heading.classList.add('done');
    heading.lastElementChild.textContent = ' (done)';
  });
}

for (const button of document.querySelectorAll('[data-copy]')) {
  const text = button.previousElementSibling;
  button.addEventListener('click', async () => {
    // The clipboard API is missing on plain http outside loopback. The operator can then copy the selection.
    getSelection().selectAllChildren(text);
    await navigator.clipboard.writeText(text.textContent);
    button.firstChild.textContent = 'Copied';
  });
  button.addEventListener('blur', () => {
    button.firstChild.textContent = 'Copy';
  });
}

for (const input of document.querySelectorAll('[data-max-bytes]')) {
  input.addEventListener('change', () => {
    const isTooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
    input.setCustomValidity(isTooLarge ? 'This file is too large for here. Use “baton recipes import”.' : '');
  });
}
