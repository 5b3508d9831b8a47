// Refreshes parts of a console page by polling the relay.
const POLL_INTERVAL_MS = 1000;
const HIDDEN_POLL_INTERVAL_MS = 3000;
const FOCUSABLE = 'a, button';

/** Runs `work` repeatedly, and less often while the page is hidden. */
export function poll(work) {
  const again = () => poll(work);
  setTimeout(() => work().then(again, again), document.hidden ? HIDDEN_POLL_INTERVAL_MS : POLL_INTERVAL_MS);
}

/** Refreshes the `data-live` regions by fetching the page again, so that only the relay renders HTML. */
export function refreshLiveRegions() {
  const sources = new Map([...document.querySelectorAll('[data-live]')].map((region) => [region, sourceOf(region)]));
  localiseTimes(document);
  if (sources.size === 0) return;

  poll(async () => {
    const response = await fetch(location.href).catch(() => undefined);
    if (response?.status === 401) return location.reload();
    const problem = response?.ok ? '' : 'The relay does not answer, so this may be out of date. Trying again…';
    const alert = document.querySelector('#trouble');
    if (alert.textContent !== problem) alert.textContent = problem;
    if (problem) return;

    const page = new DOMParser().parseFromString(await response.text(), 'text/html');
    for (const [region, source] of sources) {
      const fresh = page.getElementById(region.id);
      // Skip a region with an open dialog or a hovered button, which could otherwise come to act on another row.
      if (sourceOf(fresh) === source || region.querySelector('dialog[open], td button:hover')) continue;
      sources.set(region, sourceOf(fresh));
      replace(region, fresh);
    }
  });
}

/** The region's HTML without the `once` field, which differs in each rendering. */
function sourceOf(region) {
  return region.innerHTML.replaceAll(/name="once" value="\w*"/g, '');
}

function replace(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement.outerHTML : undefined;
  localiseTimes(fresh);
  region.replaceChildren(...fresh.childNodes);
  [...region.querySelectorAll(FOCUSABLE)]
    .find((control) => control.outerHTML === focused)
    ?.focus({ preventScroll: true });
}

function localiseTimes(root) {
  for (const time of root.querySelectorAll('time')) {
    const date = new Date(time.dateTime);
    const isToday = date.toDateString() === new Date().toDateString();
    time.textContent = isToday ? date.toLocaleTimeString() : date.toLocaleString();
  }
}
