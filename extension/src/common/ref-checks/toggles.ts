const OPPOSITES = [
  'play pause',
  'start stop',
  'resume pause',
  'show hide',
  'expand collapse',
  'open close',
  'more less',
  'on off',
  'enable disable',
  'dark light',
].map((pair) => pair.split(' ').sort().join(' '));

/** Whether two labels are the two states of one toggle: "Show details" and "Hide details", "Mute" and "Unmute". */
export function isToggledLabel(was: string, is: string): boolean {
  const [before = [], now = []] = [was, is].map((label) => label.toLowerCase().split(' '));
  const differing = before.flatMap((word, i) => (word === now[i] ? [] : [[word, now[i] ?? '']]));
  const [pair] = differing;
  if (!pair || differing.length > 1 || before.length !== now.length) return false;
  const stemOf = (word: string) =>
    word
      .replace(/^un/, '')
      .replace(/(?:ing|ed|e)$/, '')
      .replace(/(.)\1$/, '$1');
  return OPPOSITES.includes(pair.toSorted().join(' ')) || new Set(pair.map(stemOf)).size === 1;
}
