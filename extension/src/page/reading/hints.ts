import { flatElements } from './flat-tree';
import { maskedAttribute } from './masking';

const MAX_HINT_LENGTH = 60;
const ICON_CLASS =
  /(?:^|\s)(?:[\w-]*icons?|fa|bi|mdi|lucide|ti|ph)-{1,2}(?!solid|regular|fw\b|lg\b|sm\b|button|only)([\w-]+)/;

/** For a control without a name, something else that distinguishes it: its URL, icon, field name or id. */
export function hintOf(element: Element): string[] {
  const href = maskedAttribute(element, 'href');
  if (href && !/^(#?$|javascript:)/i.test(href)) return hint('href', href);
  for (const each of flatElements(element).take(5)) {
    const icon = maskedAttribute(each, 'data-icon') ?? ICON_CLASS.exec(maskedAttribute(each, 'class') ?? '')?.[1];
    if (icon) return hint('icon', icon);
  }
  const picture = /([\w-]+)\.(?:png|gif|svg|jpe?g|webp)\b/.exec(maskedAttribute(element, 'src') ?? '')?.[1];
  if (picture) return hint('icon', picture);
  // A drawing's shapes are told apart by the groups around them.
  const group = element instanceof SVGElement && element.parentElement?.matches('g[class]') && element.parentElement;
  if (group && !element.id)
    return hint('class', `${maskedAttribute(group, 'class')} ${maskedAttribute(element, 'class') ?? ''}`.trim());
  for (const name of ['data-testid', 'name', 'id', ...(element instanceof HTMLInputElement ? [] : ['class'])]) {
    const value = maskedAttribute(element, name)?.trim();
    if (value) return hint(name.replace(/^data-/, ''), value);
  }
  return [];
}

function hint(kind: string, value: string): string[] {
  return [`${kind}=${value.replace(/\s+/g, ' ').slice(0, MAX_HINT_LENGTH).toWellFormed()}`];
}
