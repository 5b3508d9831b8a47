import { CommandError } from '../protocol/failure';
import type { Query } from '../protocol/page-calls/reading';
import { prefixOf } from './ref-prefix';

/** The ways in which an agent names an element. */
export type Locator = { kind: 'ref'; ref: string } | Query;

const FORMS = 'Use a ref from a snapshot (e12), CSS, role=button[name="Search"] or text=Search.';
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')$/s;

export function parseLocator(input: string): Locator {
  const text = input.trim();
  // Agents also copy a ref together with its label.
  const ref = /^\[ref=(\w+)\]$|^(?:ref=|@)(\w+)$/.exec(text)?.slice(1).find(Boolean) ?? text;
  if (prefixOf(ref)) return { kind: 'ref', ref };

  const [, engine = 'css', body = text] = /^([a-z-]+)\s*=\s*(.*)$/s.exec(text) ?? [];
  if (body === '') throw invalid('The locator is empty.');
  if (engine === 'role') return parseRole(body);
  if (engine === 'text') return parseText(body);
  if (engine === 'xpath' || /^\(?\.?\//.test(body)) throw invalid('XPath is not supported.');
  if (engine !== 'css') throw invalid('There is no such kind of locator.');
  return { kind: 'css', selector: body };
}

function parseRole(body: string): Query {
  const [, role, name] = /^([a-z]+)\s*(?:\[\s*name\s*=(.*)\])?$/is.exec(body) ?? [];
  const bare = name?.trim();
  const value = bare === undefined ? undefined : unquoted(bare);
  if (!role || (value === undefined && /["\]]|^'/.test(bare ?? ''))) {
    throw invalid('role= takes a role, followed by at most one [name="…"].');
  }
  return { kind: 'role', role: role.toLowerCase(), name: value ?? bare };
}

function parseText(body: string): Query {
  const quoted = unquoted(body);
  if (quoted?.trim() === '') throw invalid('The text to look for is empty.');
  return { kind: 'text', text: quoted ?? body, exact: quoted !== undefined };
}

function unquoted(text: string): string | undefined {
  const match = QUOTED.exec(text);
  return (match?.[1] ?? match?.[2])?.replace(/\\(.)/gs, '$1');
}

function invalid(problem: string): CommandError {
  return new CommandError('invalid_argument', `${problem} ${FORMS}`);
}
