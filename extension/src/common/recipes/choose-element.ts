// Decides which element a step means. A wrong click costs more than a miss, so every doubt is a miss.
import type { Wanted } from '../../protocol/page-calls/recipes';
import type { Traits } from '../../protocol/wire';
import { isPositional } from './names';
import { isSameKind, isSameText, likeness, overlap, surroundings } from './similarity';

/** By how much the likeliest element must beat the next. */
const LEAD = 0.1;
const LEAST_LIKENESS = 0.4;
const CLOSE_NAME = 0.75;
const CLOSE_SURROUNDINGS = 0.7;

export interface Candidate {
  traits: Traits;
  visible: boolean;
  /** Pressing it looks as if it could not be taken back. */
  commits: boolean;
  /** It is an entry of a list, whose words differ from page to page. */
  listed: boolean;
}

export interface Scene<C extends Candidate> {
  /** The one element that a locator finds, if it does. */
  foundBy(locator: string): C | undefined;
  /** Every control on the page. Costly. */
  all(): C[];
}

export type Choice<C> = { chosen: C; by: 'first_locator' | 'other_locator' | 'fingerprint' };

/** Tries the first locator, then the others, then the fingerprint. An irreversible step gets only the first. */
export function choose<C extends Candidate>(wanted: Wanted, scene: Scene<C>): Choice<C> | undefined {
  const [first = '', ...others] = wanted.locators;
  const found = scene.foundBy(first);
  if (found && stillFits(wanted, first, found, scene)) return { chosen: found, by: 'first_locator' };
  if (wanted.irreversible) return undefined;

  for (const locator of others) {
    const other = scene.foundBy(locator);
    if (other && !other.commits && standsIn(wanted, locator, other, scene)) {
      return { chosen: other, by: 'other_locator' };
    }
  }
  const likeliest = byFingerprint(wanted, scene);
  return likeliest && !likeliest.commits ? { chosen: likeliest, by: 'fingerprint' } : undefined;
}

/** A locator can outlive its meaning: "Star" turns into "Unstar", and a redesign gives an id to something else. */
function stillFits<C extends Candidate>(wanted: Wanted, locator: string, found: C, scene: Scene<C>): boolean {
  const { traits } = wanted;
  if (!traits) return true;
  if (!isSameKind(traits, found.traits)) return false;
  if (hasSameName(traits, found.traits)) return true;
  if (wanted.irreversible || found.commits) return false;
  if (wanted.pickedBy || (isPositional(locator) && found.listed && traits.name === '')) return true;
  return (!isPositional(locator) || isAnchored(wanted, traits, found)) && !isOutdone(traits, found, scene);
}

function standsIn<C extends Candidate>(wanted: Wanted, locator: string, found: C, scene: Scene<C>): boolean {
  const { traits } = wanted;
  if (!traits) return !isPositional(locator);
  if (!isSameKind(traits, found.traits)) return false;
  if (wanted.pickedBy) return true;
  const hasRelatedName = !isPositional(locator) && overlap(traits.name, found.traits.name) >= 0.5;
  const leadsElsewhere = traits.href !== '' && !isSameText(traits.href, found.traits.href);
  const isMeant = isAnchored(wanted, traits, found) || (hasRelatedName && !leadsElsewhere && wasUnique(wanted));
  return isMeant && !isOutdone(traits, found, scene);
}

function byFingerprint<C extends Candidate>(wanted: Wanted, scene: Scene<C>): C | undefined {
  const { traits, pickedBy } = wanted;
  if (!traits || pickedBy === 'row') return undefined;
  const ranked = scene
    .all()
    .filter((each) => !pickedBy || isSameText(traits.name, each.traits.name))
    .map((each) => ({ each, score: likeness(traits, each.traits) }))
    .sort((a, b) => b.score - a.score);
  const [best] = ranked;
  if (!best || best.score < LEAST_LIKENESS || !isAnchored(wanted, traits, best.each)) return undefined;
  const runnerUp = ranked.find(({ each }) => !isEquivalent(each, best.each));
  if (runnerUp && best.score - runnerUp.score < LEAD) return undefined;
  return ranked.find(({ each }) => each.visible && isEquivalent(each, best.each))?.each ?? best.each;
}

/** Many small likenesses prove nothing. One thing that says what the element is for must have stayed. */
function isAnchored(wanted: Wanted, traits: Traits, { traits: other }: Candidate): boolean {
  if (isSameText(traits.href, other.href)) return true;
  const isNamed = overlap(traits.name, other.name) >= CLOSE_NAME;
  // Radio buttons, and the buttons of one form, share their field's name.
  const hasField = isSameText(traits.field, other.field) && !/radio|checkbox|button/.test(traits.role);
  if (!isNamed && !hasField) return false;
  // Where it had namesakes, one of them may be all that is left.
  if (wasUnique(wanted) || (hasField && (isNamed || hadOwnField(wanted)))) return true;
  // Like sections have like words in them. What tells them apart comes just before: a heading, a row's name.
  const followsSame = isSameText(traits.neighbours[0] ?? '', other.neighbours[0] ?? '');
  return followsSame && surroundings(traits, other) >= CLOSE_SURROUNDINGS;
}

/** A locator by role and name is recorded only for an element that has no namesake. */
function wasUnique({ locators }: Wanted): boolean {
  return locators.some((locator) => locator.startsWith('role='));
}

function hadOwnField({ locators }: Wanted): boolean {
  return locators.some((locator) => /^\w+\[name="[^"]*"\]$/.test(locator));
}

function isOutdone<C extends Candidate>(traits: Traits, found: C, scene: Scene<C>): boolean {
  const own = likeness(traits, found.traits);
  return scene.all().some((each) => !isEquivalent(each, found) && likeness(traits, each.traits) > own);
}

/** Two links to one address are as good as each other. */
function isEquivalent(a: Candidate, b: Candidate): boolean {
  return a === b || (a.traits.href !== '' && a.traits.href === b.traits.href);
}

/** Counts come and go in names: "Issues 3", "Pay 12.50". */
function hasSameName(a: Traits, b: Traits): boolean {
  const [these, those] = [a.name, b.name].map((name) => (/\p{L}/u.test(name) ? name.replace(/\d+/g, ' ') : name));
  return these === those || isSameText(these ?? '', those ?? '');
}
