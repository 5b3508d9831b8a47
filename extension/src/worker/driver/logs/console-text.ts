// Prints console messages and exceptions as DevTools would, each with the place that it came from.
import type { Protocol } from 'devtools-protocol';

type RemoteObject = Protocol.Runtime.RemoteObject;

/** Gives an object's own properties, or undefined if they are not to be had. */
export type PropertyReader = (objectId: string) => Promise<Protocol.Runtime.PropertyDescriptor[] | undefined>;

const MAX_PROPERTIES = 10;

export async function consoleText(
  { type, args, stackTrace }: Protocol.Runtime.ConsoleAPICalledEvent,
  read: PropertyReader,
): Promise<string> {
  const [first = '', ...rest] = await Promise.all(args.map((each) => printObject(each, read)));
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

export async function exceptionText(
  { text, exception, url, lineNumber }: Protocol.Runtime.ExceptionDetails,
  read: PropertyReader,
): Promise<string> {
  // Chrome's own text has the message too, unless the exception is given.
  const isBare = /^Uncaught( \(in promise\))?$/.test(text);
  return withPlace(exception && isBare ? `${text} ${await printObject(exception, read)}` : text, url, lineNumber + 1);
}

export function withPlace(text: string, url: string | undefined, line: number | undefined): string {
  return url ? `${text} (at ${url}${line ? ` line ${line}` : ''})` : text;
}

/** Prints one level of a plain object or an array. */
async function printObject(object: RemoteObject, read: PropertyReader): Promise<string> {
  const { type, subtype, objectId } = object;
  const properties = objectId && type === 'object' && (subtype ?? 'array') === 'array' && (await read(objectId));
  if (!properties) return printValue(object);
  const items = properties.flatMap(({ name, value, enumerable }) =>
    value && enumerable ? `${subtype ? '' : `${name}: `}${printValue(value)}` : [],
  );
  const listed = (items.length > MAX_PROPERTIES ? [...items.slice(0, MAX_PROPERTIES), '…'] : items).join(', ');
  return subtype ? `[${listed}]` : `{${listed}}`;
}

function printValue({ type, subtype, value, description }: RemoteObject): string {
  if (subtype === 'error') return (description ?? '').replace(/\n\s+at .*/g, '');
  return type === 'function' || type === 'undefined' ? type : (description ?? String(value));
}
