import { isEditor } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { flatAncestors } from './flat-tree';

// Computes ARIA roles.

const words = (text: string) => new Set(text.trim().split(/\s+/));

/** Roles that an agent can act on. */
export const CONTROLS = words(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option
  radio searchbox slider spinbutton switch tab textbox treeitem`);

/** Roles whose content is their name. */
export const NAMED_BY_CONTENT = words(`button cell checkbox columnheader gridcell heading link menuitem
  menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem`);

export const CELLS = words('cell columnheader gridcell rowheader');

const KNOWN = words(`alert alertdialog application article banner blockquote complementary contentinfo dialog document
  feed figure form grid group img list listitem log main menu menubar meter navigation paragraph progressbar radiogroup
  region rowgroup search separator status table tablist tabpanel timer toolbar tree treegrid`)
  .union(CONTROLS)
  .union(NAMED_BY_CONTENT);

const BY_TAG = new Map(
  Object.entries({
    article: 'article',
    aside: 'complementary',
    audio: 'audio',
    blockquote: 'blockquote',
    button: 'button',
    canvas: 'canvas',
    details: 'group',
    dialog: 'dialog',
    embed: 'iframe',
    fieldset: 'group',
    figure: 'figure',
    form: 'form',
    frame: 'iframe',
    h1: 'heading',
    h2: 'heading',
    h3: 'heading',
    h4: 'heading',
    h5: 'heading',
    h6: 'heading',
    hr: 'separator',
    iframe: 'iframe',
    img: 'img',
    li: 'listitem',
    main: 'main',
    menu: 'list',
    meter: 'meter',
    nav: 'navigation',
    object: 'iframe',
    ol: 'list',
    optgroup: 'group',
    option: 'option',
    output: 'status',
    p: 'paragraph',
    progress: 'progressbar',
    search: 'search',
    summary: 'button',
    svg: 'img',
    table: 'table',
    textarea: 'textbox',
    th: 'columnheader',
    tr: 'row',
    ul: 'list',
    video: 'video',
  }),
);

const BY_INPUT_TYPE: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  hidden: 'generic',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};

/** The element's ARIA role, or `generic`. Password fields and editors are `textbox`, and frames `iframe`. */
export function roleOf(element: Element): string {
  const implicit = implicitRole(element);
  const declared = element.getAttribute('role');
  if (declared === null || implicit === 'iframe') return implicit;
  for (const role of declared.toLowerCase().split(/\s+/)) {
    if (role === 'none' || role === 'presentation') return CONTROLS.has(implicit) ? implicit : 'generic';
    if (role === 'image') return 'img';
    if (KNOWN.has(role)) return isEditor(element) && !CONTROLS.has(role) ? 'textbox' : role;
  }
  return implicit;
}

function implicitRole(element: Element): string {
  const tag = element.localName;
  switch (tag) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : 'generic';
    case 'input':
      return inputRole(element as HTMLInputElement);
    case 'select':
      return (element as HTMLSelectElement).multiple || (element as HTMLSelectElement).size > 1
        ? 'listbox'
        : 'combobox';
    case 'header':
      return isInSection(element) ? 'generic' : 'banner';
    case 'footer':
      return isInSection(element) ? 'generic' : 'contentinfo';
    case 'section':
      return element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby') ? 'region' : 'generic';
    case 'td':
      return element.closest('table')?.role?.endsWith('grid') ? 'gridcell' : 'cell';
    case 'th':
      return element.getAttribute('scope') === 'row' ? 'rowheader' : 'columnheader';
    default:
      return isEditor(element) ? 'textbox' : (BY_TAG.get(tag) ?? 'generic');
  }
}

function inputRole(input: HTMLInputElement): string {
  const role = BY_INPUT_TYPE[input.type] ?? 'textbox';
  return role === 'textbox' && input.list && !isSecretField(input) ? 'combobox' : role;
}

function isInSection(element: Element): boolean {
  return flatAncestors(element).some((each) => /^(article|aside|dialog|main|nav|section)$/.test(each.localName));
}
