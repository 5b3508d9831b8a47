import { NO_PAGE } from '../../common/recipes/empty-entry';
import { MASK } from '../../common/secrets/mask';
import { siteCovers, siteOf, webUrl } from '../../common/site';
import type { RecordedEvent } from '../../protocol/teaching';
import { type Draft, Drafter, PROMPT_MS, SIGN_IN, type Step } from './drafts';

// Turns a recording's events into journal entries, as a pure function.

/** What a click into a field may have opened. */
const POPUP_ROLES = /^(option|gridcell|menuitem\w*)$/;

export interface Demonstration {
  site: string;
  steps: Step[];
  /** Whether the last page offered a sign-in. */
  offersSignIn: boolean;
}

export function demonstrationOf(firstSite: string, events: readonly RecordedEvent[]): Demonstration {
  const drafter = new Drafter(firstSite);
  // Pages and the browser report over different channels, so events do not arrive in the order in which they happened.
  for (const event of withoutPolls(events.toSorted((a, b) => a.at - b.at))) drafter.add(event);
  const { site, drafts } = drafter;
  const kept = drafts.filter((draft, index) => isStep(draft, drafts[index + 1]));
  const steps: Step[] = [];
  for (const step of kept.map((draft) => stepOn(site, draft))) {
    const previous = steps.at(-1);
    if (step.elsewhere && previous?.elsewhere === step.elsewhere)
      previous.entry.effects.opened.push(...step.entry.effects.opened);
    else steps.push(step);
  }
  skipSignInPage(steps);
  const last = kept.at(-1);
  return { site, steps, offersSignIn: last !== undefined && drafter.offersSignIn(last.endsIn) };
}

/** A path that the page writes to repeatedly, long after any action, is polled. Only a prompt write to it counts. */
function withoutPolls(events: RecordedEvent[]): RecordedEvent[] {
  let actedAt = 0;
  const late = new Map<number, RecordedEvent[]>();
  for (const event of events) {
    if (event.kind === 'action') actedAt = event.until;
    if (event.kind === 'wrote' && event.at > actedAt + PROMPT_MS)
      late.set(event.path, [...(late.get(event.path) ?? []), event]);
  }
  const polls = new Set([...late.values()].filter((writes) => writes.length > 1).flat());
  return events.filter((event) => !polls.has(event));
}

/** A click into a field is a step only if it opened a list or a calendar. A click that did nothing is none. */
function isStep({ note, entry }: Draft, next: Draft | undefined): boolean {
  if (note !== 'focus') return entry.effects.changed || entry.mutated;
  return next?.entry.type === 'click' && POPUP_ROLES.test(next.entry.control?.traits.role ?? '');
}

/** Of another site's pages, only the origin is kept. */
function stepOn(site: string, { entry, elsewhere, note, openedPage }: Draft): Step {
  const isHere = (url: string) => siteCovers(site, url);
  const originOf = (url: string) => webUrl(url)?.origin ?? '';
  const { url } = entry.landing;
  const target = entry.type === 'navigate' ? entry.url : url;
  const mustEndHere = note === 'sign_in' || entry.type === 'navigate' || entry.type === 'return';
  // A run goes to where a sign-in ended. If that address has the user name in it, the site's home page stands in.
  const isPersonal = note === 'sign_in' && url.replace(/[?#].*/, '').includes(MASK);
  const landing = { ...entry.landing, url: isPersonal ? `${originOf(url)}/` : url, readable: true };
  return {
    entry: {
      ...entry,
      from: isHere(entry.from) ? entry.from : '',
      landing: isHere(url) ? landing : { ...NO_PAGE, url: originOf(url) },
    },
    openedPage: openedPage && isHere(openedPage.url) ? openedPage : undefined,
    elsewhere: elsewhere ?? (mustEndHere && !isHere(target) ? (siteOf(target) ?? 'another page') : undefined),
  };
}

/** Many sign-in pages ask even those who are signed in. So a task that began on one begins where the sign-in ended. */
function skipSignInPage([start, next]: Step[]): void {
  if (!start?.entry.landing.needsPerson || next?.entry.type !== 'handoff' || next.entry.value !== SIGN_IN) return;
  const { landing } = next.entry;
  if (!landing.readable || landing.needsPerson) return;
  Object.assign(start.entry, { url: landing.url, landing });
  next.entry.from = landing.url;
}
