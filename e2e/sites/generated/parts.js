export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const ROW_PX = 24;
const ROWS_IN_VIEW = 5;

/**
 * Returns a function that shows items in a pane. Reused rows keep their place and change their item, keyed ones move
 * with their item, and a virtual pane has rows only for the items in view.
 *
 * @param makeRow returns a row's element, and a function that shows an item in it
 */
export function listIn(pane, { reused, virtual }, makeRow) {
  const inner = pane.appendChild(make('div', { style: 'box-sizing: border-box' }));
  const known = new Map();
  let items = [];
  const draw = () => {
    const first = virtual ? Math.floor(pane.scrollTop / ROW_PX) : 0;
    const shown = virtual ? items.slice(first, first + ROWS_IN_VIEW + 1) : items;
    Object.assign(inner.style, { height: `${items.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` });
    const elements = shown.map((item, index) => {
      const key = reused ? index : item;
      if (!known.has(key)) known.set(key, makeRow());
      const [element, show] = known.get(key);
      element.style.height = `${ROW_PX}px`;
      show(item);
      return element;
    });
    for (const child of [...inner.children]) if (!elements.includes(child)) child.remove();
    for (const [index, element] of elements.entries()) {
      if (inner.children[index] !== element) inner.insertBefore(element, inner.children[index] ?? null);
    }
  };
  Object.assign(pane.style, { maxHeight: `${ROWS_IN_VIEW * ROW_PX}px`, overflow: 'auto', overflowAnchor: 'none' });
  pane.addEventListener('scroll', draw);
  return (next) => {
    items = next;
    draw();
  };
}
