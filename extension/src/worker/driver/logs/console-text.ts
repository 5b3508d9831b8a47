// Prints console messages and exceptions as DevTools would, each with the place that it came from.
import type { Protocol } from 'devtools-protocol';

type RemoteObject = Protocol.Runtime.RemoteObject;

export function consoleText({ type, args, stackTrace }: Protocol.Runtime.ConsoleAPICalledEvent): string {
  const [first = '', ...rest] = args.map(printValue);
  const formatted = first.replace(/%[sdifoOc]/g, (specifier) => {
    const value = rest.shift();
    return value === undefined ? specifier : specifier === '%c' ? '' : value;
  });
  const { url, lineNumber = 0 } = stackTrace?.callFrames[0] ?? {};
  return withPlace(
    `${type === 'assert' ? 'Assertion failed: ' : ''}${[formatted, ...rest].join(' ')}`,
    url,
    lineNumber + 1,
  );
}

export function exceptionText({ text, exception, url, lineNumber }: Protocol.Runtime.ExceptionDetails): string {
  // Chrome's own text has the message too, unless the exception is given.
  const isBare = /^Uncaught( \(in promise\))?$/.test(text);
  return withPlace(exception && isBare ? `${text} ${printValue(exception)}` : text, url, lineNumber + 1);
}

export function withPlace(text: string, url: string | undefined, line: number | undefined): string {
  return url ? `${text} (at ${url}${line ? ` line ${line}` : ''})` : text;
}

function printValue({ type, subtype, value, description, preview }: RemoteObject): string {
  if (subtype === 'error') return (description ?? '').replace(/\n\s+at .*/g, '');
  if (!preview || (subtype && subtype !== 'array')) return description ?? (type === 'undefined' ? type : String(value));
  const items = preview.properties.map(({ name, value = '' }) => {
    // Chrome shortens a long value, and what is left of a secret in it could not be masked.
    const whole = value.includes('…') ? '…' : value;
    return subtype ? whole : `${name}: ${whole}`;
  });
  const listed = [...items, ...(preview.overflow ? ['…'] : [])].join(', ');
  return subtype ? `[${listed}]` : `{${listed}}`;
}
