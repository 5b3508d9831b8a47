// The engine's bundle has this in place of `entities/decode`: a page has a parser, and needs no table of entities.

import { perTask } from './cache-per-task';

/** Takes one entity, such as `&eacute;`. In an attribute, the parser leaves an unknown one as it is. */
export const decodeHTMLStrict = perTask((entity: string): string => {
  const { body } = new DOMParser().parseFromString(`<body title="${entity}">`, 'text/html');
  return body.title;
});
