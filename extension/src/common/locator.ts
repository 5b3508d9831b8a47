import { CommandError } from '../protocol/failure';
import type { Query } from '../protocol/page-calls/reading';
import { prefixOf } from './ref-prefix';

/** A parsed locator, by which an agent names an element: a ref, CSS, a role and name, or text. */
type Locator = { kind: 'ref'; ref: string } | Query;

const SYNTAX_HELP = 'Use a ref from a snapshot (e12), CSS, role=button[name="Search"] or text=Search.';
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')$/s;

export function parseLocator(input: string): Locator {
  const text = input.trim();
  // Agents sometimes pass a ref as `[ref=e12]`, `ref=e12` or `@e12`.
  const ref = /^\[ref=(\w+)\]$|^(?:ref=|@)(\w+)$/.exec(text)?.slice(1).find(Boolean) ?? text;
  if (prefixOf(ref)) return { kind: 'ref', ref };

  const [, engine = 'css', body = text] = /^([a-z-]+)\s*=\s*(.*)$/s.exec(text) ?? [];
  if (body === '') throw invalidLocator('The locator is empty.');
  if (engine === 'role') return parseRole(body);
  if (engine === 'text') return parseText(body);
  if (engine === 'xpath' || /^\(?\.?\//.test(body)) throw invalidLocator('XPath is not supported.');
  if (engine !== 'css') throw invalidLocator('There is no such kind of locator.');
  return { kind: 'css', selector: body };
}

function parseRole(body: string): Query {
  const [, role, name] = /^([a-z]+)\s*(?:\[\s*name\s*=(.*)\])?$/is.exec(body) ?? [];
  const bare = name?.trim();
  const value = bare === undefined ? undefined : unquoted(bare);
  if (!role || (value === undefined && /["\]]|^'/.test(bare ?? ''))) {
    throw invalidLocator('role= takes a role, followed by at most one [name="…"].');
  }
  return { kind: 'role', role: role.toLowerCase(), name: value ?? bare };
}

function parseText(body: string): Query {
  const quoted = unquoted(body);
  if (quoted?.trim() === '') throw invalidLocator('The text to look for is empty.');
  return { kind: 'text', text: quoted ?? body, exact: quoted !== undefined };
}

function unquoted(text: string): string | undefined {
  const match = QUOTED.exec(text);
  return (match?.[1] ?? match?.[2])?.replace(/\\(.)/gs, '$1');
}

function invalidLocator(problem: string): CommandError {
  return new CommandError('invalid_argument', `${problem} ${SYNTAX_HELP}`);
}
