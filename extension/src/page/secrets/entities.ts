// Replaces `entities/decode` in the engine's bundle: a page has an HTML parser, and needs no table of entities.

import { cachePerTask } from './cache-per-task';

/** Takes one entity, such as `&eacute;`. In an attribute, the parser leaves an unknown one as it is. */
export const decodeHTMLStrict = cachePerTask((entity: string): string => {
  const { body } = new DOMParser().parseFromString(`<body title="${entity}">`, 'text/html');
  return body.title;
});
