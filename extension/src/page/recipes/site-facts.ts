import { MASK } from '../../common/secrets/mask';
import { mask, maskPageUrl } from '../reading/masking';
import { nameOf } from '../reading/names';
import { isSecretField } from '../secrets/fields';

const MAX_FORMS = 10;
const MAX_FIELDS = 30;
const MAX_LINKS = 60;
const MAX_PIECE_LENGTH = 8000;

/**
 * The document's search links, GET forms and navigation, as pieces of HTML. They are rebuilt from selected attributes,
 * so that neither a field's value nor personal content is included by accident.
 */
export function siteFacts(): string[] {
  const all = <E extends Element>(selector: string, limit: number) =>
    [...document.querySelectorAll<E>(selector)].slice(0, limit);
  return [
    ...all<HTMLLinkElement>('link[rel~=search][href]', 3).map((link) =>
      tag('link', { rel: 'search', type: link.type, title: link.title, href: maskPageUrl(link.href) }),
    ),
    ...all('script[type="application/ld+json"]', 10)
      .filter(({ textContent }) => textContent.includes('SearchAction'))
      .map(
        ({ textContent }) => `<script type="application/ld+json">${textContent.replaceAll('<', '\\u003c')}</script>`,
      ),
    ...all<HTMLFormElement>('form:not([method=post i], [method=dialog i])', MAX_FORMS).flatMap(formOf),
    ...all<HTMLAnchorElement>(':is(nav, [role=navigation]) a[href]', MAX_LINKS)
      .filter((link) => link.origin === location.origin && link.checkVisibility())
      .map((link) => tag('nav', {}, tag('a', { href: maskPageUrl(link.href) }, escapeHtml(nameOf(link))))),
  ].filter((piece) => piece.length <= MAX_PIECE_LENGTH && !mask(piece).includes(MASK));
}

function formOf(form: HTMLFormElement): string[] {
  const fields = [...form.querySelectorAll<HTMLInputElement>('input, select, button')].slice(0, MAX_FIELDS);
  if (fields.some(isSecretField)) return [];
  const action = URL.parse(form.getAttribute('action') ?? '', document.baseURI);
  if (!action) return [];
  const attributes = {
    action: maskPageUrl(action.origin + action.pathname),
    id: form.getAttribute('id'),
    'accept-charset': form.getAttribute('accept-charset') || document.characterSet,
  };
  const role = form.closest('search, [role=search]') && 'search';
  return [
    tag('form', { ...attributes, role, 'aria-label': form.getAttribute('aria-label') }, fields.map(fieldOf).join('')),
  ];
}

function fieldOf(field: HTMLInputElement): string {
  const { localName, name, id, type } = field;
  if (type === 'hidden') {
    const isToken = maskPageUrl(`/?${new URLSearchParams({ [name]: field.value })}`).includes(MASK);
    return tag('input', isToken ? { type, name, 'data-withheld': 'true' } : { type, name, value: field.value });
  }
  const label = nameOf(field);
  if (type === 'submit') return tag('button', { type, name, id, value: name && field.value }, escapeHtml(label));
  const required = field.required ? 'required' : null;
  return localName === 'input' ? tag('input', { type, name, id, required, 'aria-label': label }) : '';
}

function tag(name: string, attributes: Record<string, string | null>, content?: string): string {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escapeHtml(value)}"` : ''));
  return `<${name}${written.join('')}>${content === undefined ? '' : `${content}</${name}>`}`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
