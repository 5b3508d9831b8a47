// Chooses the element for a recipe step. A wrong click costs more than a failed step, so an unsure match is no match.
import type { WantedControl } from '../../protocol/page-calls/recipes';
import type { Traits } from '../../protocol/wire';
import { isPositional } from './names';
import { isSameKind, isSameText, neighbourOverlap, similarity, wordOverlap } from './similarity';

/** By how much the best candidate's similarity must exceed the runner-up's. */
const MIN_SCORE_MARGIN = 0.1;
const MIN_SIMILARITY = 0.4;
const MIN_NAME_OVERLAP = 0.75;
const MIN_NEIGHBOUR_OVERLAP = 0.7;

export interface Candidate {
  traits: Traits;
  visible: boolean;
  /** Pressing the element looks irreversible. */
  looksIrreversible: boolean;
  /** The element is in a list item, so its text differs from page to page. */
  isInList: boolean;
}

interface CandidateSource<C extends Candidate> {
  /** The element that a locator matches, unless it matches none or is ambiguous. */
  foundBy(locator: string): C | undefined;
  /** Every control on the page. Slow. */
  all(): C[];
}

export type Choice<C> = { chosen: C; by: 'first_locator' | 'other_locator' | 'fingerprint' };

/** Tries the first locator, then the others, then the fingerprint. An irreversible step uses only the first locator. */
export function chooseElement<C extends Candidate>(
  wanted: WantedControl,
  source: CandidateSource<C>,
): Choice<C> | undefined {
  const [first = '', ...others] = wanted.locators;
  const found = source.foundBy(first);
  if (found && isStillSameElement(wanted, first, found, source)) return { chosen: found, by: 'first_locator' };
  if (wanted.irreversible) return undefined;

  for (const locator of others) {
    const other = source.foundBy(locator);
    if (other && !other.looksIrreversible && isValidReplacement(wanted, locator, other, source)) {
      return { chosen: other, by: 'other_locator' };
    }
  }
  const likeliest = byFingerprint(wanted, source);
  return likeliest && !likeliest.looksIrreversible ? { chosen: likeliest, by: 'fingerprint' } : undefined;
}

/** Checks the first locator's match: "Star" may have become "Unstar", or a redesign may have reused an id. */
function isStillSameElement<C extends Candidate>(
  wanted: WantedControl,
  locator: string,
  found: C,
  source: CandidateSource<C>,
): boolean {
  const { traits } = wanted;
  if (!traits) return true;
  if (!isSameKind(traits, found.traits)) return false;
  if (hasSameName(traits, found.traits)) return true;
  if (wanted.irreversible || found.looksIrreversible) return false;
  if (wanted.pickedBy || (isPositional(locator) && found.isInList && traits.name === '')) return true;
  return (
    (!isPositional(locator) || keepsIdentifyingTrait(wanted, traits, found)) &&
    !hasBetterCandidate(traits, found, source)
  );
}

function isValidReplacement<C extends Candidate>(
  wanted: WantedControl,
  locator: string,
  found: C,
  source: CandidateSource<C>,
): boolean {
  const { traits } = wanted;
  if (!traits) return !isPositional(locator);
  if (!isSameKind(traits, found.traits)) return false;
  if (wanted.pickedBy) return true;
  const hasRelatedName = !isPositional(locator) && wordOverlap(traits.name, found.traits.name) >= 0.5;
  const leadsElsewhere = traits.href !== '' && !isSameText(traits.href, found.traits.href);
  const isMeant =
    keepsIdentifyingTrait(wanted, traits, found) || (hasRelatedName && !leadsElsewhere && wasUnique(wanted));
  return isMeant && !hasBetterCandidate(traits, found, source);
}

function byFingerprint<C extends Candidate>(wanted: WantedControl, source: CandidateSource<C>): C | undefined {
  const { traits, pickedBy } = wanted;
  if (!traits || pickedBy === 'row') return undefined;
  const ranked = source
    .all()
    .filter((each) => !pickedBy || isSameText(traits.name, each.traits.name))
    .map((each) => ({ each, score: similarity(traits, each.traits) }))
    .sort((a, b) => b.score - a.score);
  const [best] = ranked;
  if (!best || best.score < MIN_SIMILARITY || !keepsIdentifyingTrait(wanted, traits, best.each)) return undefined;
  const runnerUp = ranked.find(({ each }) => !isEquivalent(each, best.each));
  if (runnerUp && best.score - runnerUp.score < MIN_SCORE_MARGIN) return undefined;
  return ranked.find(({ each }) => each.visible && isEquivalent(each, best.each))?.each ?? best.each;
}

/** Whether an identifying trait (href, name or field name) is unchanged. Many small similarities are not enough. */
function keepsIdentifyingTrait(wanted: WantedControl, traits: Traits, { traits: other }: Candidate): boolean {
  if (isSameText(traits.href, other.href)) return true;
  const hasSimilarName = wordOverlap(traits.name, other.name) >= MIN_NAME_OVERLAP;
  // Radio buttons, and the buttons of one form, share their field's name.
  const hasField = isSameText(traits.field, other.field) && !/radio|checkbox|button/.test(traits.role);
  if (!hasSimilarName && !hasField) return false;
  // If other elements had the same name at recording time, the candidate may be one of those.
  if (wasUnique(wanted) || (hasField && (hasSimilarName || hadUniqueFieldName(wanted)))) return true;
  // Similar sections contain similar words. The text just before the element, such as a heading, tells them apart.
  const hasSamePrecedingText = isSameText(traits.neighbours[0] ?? '', other.neighbours[0] ?? '');
  return hasSamePrecedingText && neighbourOverlap(traits, other) >= MIN_NEIGHBOUR_OVERLAP;
}

/** A locator by role and name is recorded only if no other element has that role and name. */
function wasUnique({ locators }: WantedControl): boolean {
  return locators.some((locator) => locator.startsWith('role='));
}

function hadUniqueFieldName({ locators }: WantedControl): boolean {
  return locators.some((locator) => /^\w+\[name="[^"]*"\]$/.test(locator));
}

function hasBetterCandidate<C extends Candidate>(traits: Traits, found: C, source: CandidateSource<C>): boolean {
  const own = similarity(traits, found.traits);
  return source.all().some((each) => !isEquivalent(each, found) && similarity(traits, each.traits) > own);
}

/** Two links to the same URL are interchangeable. */
function isEquivalent(a: Candidate, b: Candidate): boolean {
  return a === b || (a.traits.href !== '' && a.traits.href === b.traits.href);
}

/** Ignores numbers in names, since they change: "Issues 3", "Pay 12.50". */
function hasSameName(a: Traits, b: Traits): boolean {
  const [these, those] = [a.name, b.name].map((name) => (/\p{L}/u.test(name) ? name.replace(/\d+/g, ' ') : name));
  return these === those || isSameText(these ?? '', those ?? '');
}
