// Prints a log's entries as masked lines that fit a reply.
import { withoutInvisibleText } from '../../common/invisible-characters';
import { MASK, maskText, maskUrl } from '../../common/secrets/mask';
import type { LoggedError } from '../driver/logs/error-log';
import type { LoggedRequest } from '../driver/logs/request-log';
import type { Source } from '../driver/logs/sources';
import { estimateTokens } from '../reading/tokens';

const MAX_ERROR_LENGTH = 500;
const MAX_URL_LENGTH = 200;
/** For each of the two lists. */
const MAX_TOKENS = 1600;

/** A page may log a failed request with its headers. */
const NAMED_CREDENTIAL =
  /(\b[\w-]*(?:authorization|cookie|token|secret|password|api[-_]?key)["']?\s?[:=]\s?)("[^"]*"|'[^']*'|(?:(?:Bearer|Basic) )?[^\s,;&}"']{8,})/gi;
const BARE_CREDENTIAL = /(?<=\bBearer )[\w.~+/=-]{8,}|\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*/g;

type HiddenIn = (source: Source) => string[];

interface Lines {
  lines: string[];
  omitted: number;
}

/** If not all fit, the first and the last are kept. */
export function errorLines(errors: LoggedError[], hiddenIn: HiddenIn): Lines {
  const entries = errors.map(({ text, source }, i) => ({
    line: cut(
      maskText(withoutCredentials(withoutInvisibleText(text)), hiddenIn(source)).replace(/\s+/g, ' '),
      MAX_ERROR_LENGTH,
    ),
    rank: Math.min(i, errors.length - 1 - i),
  }));
  return fit(entries);
}

/** If not all fit, those without success are kept, then those that are not assets, and of each kind the newest. */
export function requestLines(requests: LoggedRequest[], hiddenIn: HiddenIn): Lines {
  const entries = requests.map(({ method, url, outcome, isAsset, source }, i) => ({
    line: `${method} ${cut(maskUrl(url, hiddenIn(source)), MAX_URL_LENGTH)} ${outcome}`,
    rank: (2 * Number(/^[123]\d\d$/.test(outcome)) + Number(isAsset)) * requests.length - i,
  }));
  return fit(entries);
}

function withoutCredentials(text: string): string {
  return text.replace(NAMED_CREDENTIAL, `$1${MASK}`).replace(BARE_CREDENTIAL, MASK);
}

/** Joins equal lines, and keeps those of the lowest ranks that fit, in their order. */
function fit(entries: { line: string; rank: number }[]): Lines {
  const byLine = new Map<string, { line: string; rank: number; count: number }>();
  for (const { line, rank } of entries) {
    const earlier = byLine.get(line);
    const count = (earlier?.count ?? 0) + 1;
    byLine.set(line, {
      line: count > 1 ? `${line} (${count} times)` : line,
      rank: Math.min(rank, earlier?.rank ?? rank),
      count,
    });
  }
  const groups = [...byLine.values()];
  let spent = 0;
  const kept = groups
    .toSorted((a, b) => a.rank - b.rank)
    .filter(({ line }) => {
      spent += estimateTokens(line) + 2;
      return spent <= MAX_TOKENS;
    });
  return {
    lines: groups.filter((group) => kept.includes(group)).map(({ line }) => line),
    omitted: entries.length - kept.reduce((sum, { count }) => sum + count, 0),
  };
}

function cut(text: string, length: number): string {
  return (text.length > length ? `${text.slice(0, length)}…` : text).toWellFormed();
}
