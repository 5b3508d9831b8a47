export const LONG_POLL = /\b(long-?poll\w*|poll(ing)?|comet|socket\.io|sockjs|signalr)\b/i;

/** A `data:` URL can be megabytes long. */
const MAX_URL_LENGTH = 2000;

export function pathAndQueryOf(url: string): [path: string, query: string] {
  const [path = '', query = ''] = url.slice(0, MAX_URL_LENGTH).split('?');
  return [path, query];
}
