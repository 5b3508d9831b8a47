const REFRESH_MS = 1000;

/** Runs `work` again and again, while the page can be seen. */
function keep(work) {
  setTimeout(async () => {
    if (!document.hidden) await work().catch(() => {});
    keep(work);
  }, REFRESH_MS);
}

// A sign-in link is spent only once somebody looks at it, and so not by a page that is loaded ahead.
const link = document.querySelector('[data-submit-when-seen]');
if (link && !document.hidden) link.submit();
else if (link) document.addEventListener('visibilitychange', () => link.submit(), { once: true });

// A page that asks for a sign-in carries on once another tab has signed in.
const next = document.querySelector('[data-once-signed-in]')?.dataset.onceSignedIn;
if (next) {
  keep(async () => {
    if ((await fetch('/signin')).ok) location.replace(next);
  });
}
