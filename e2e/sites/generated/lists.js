import { listIn, make } from './parts.js';

/** A select, a list box, a button with a list, or a field with a list that demands an option or only suggests. */
export function choice(traits, { tell, later, submitButton }) {
  const { name, form, options, start, event, filterEvent, buttons, highlights } = traits;
  let held = start;
  const send = submitButton(() => held);
  const hold = (value) => {
    if (value !== held) tell(value);
    held = value;
  };
  if (form === 'select') {
    const select = make('select', { 'aria-label': name }, ...options.map((each) => new Option(each)));
    select.value = start;
    select.addEventListener('change', () => hold(select.value));
    return [select, send];
  }

  const isTyped = form === 'demands' || form === 'suggests';
  const pane = make('div', { role: 'listbox', id: `${name}-list`, style: 'width: 20em; background: white' });
  const attributes = { role: 'combobox', 'aria-label': name, 'aria-controls': pane.id, tabindex: 0 };
  const control = form === 'listbox' ? pane : make(isTyped ? 'input' : 'div', attributes);
  let shown = [];
  const showItems = listIn(pane, traits, () => {
    const label = make('span');
    const row = make('div', { role: 'option' }, label);
    row.addEventListener(event, ({ target }) => target.localName !== 'button' && pick(label.textContent));
    if (buttons) {
      const remove = row.appendChild(make('button', { type: 'button', 'aria-label': 'Remove', tabindex: -1 }, '×'));
      remove.addEventListener('click', () => tell(label.textContent, 'Removed'));
    }
    const show = (item) => {
      if (label.textContent !== item) label.textContent = item;
      row.ariaSelected = item === (isTyped ? highlights && shown[0] : held);
    };
    return [row, show];
  });
  const list = (items) => {
    shown = items;
    if (control !== pane) control.ariaExpanded = items.length > 0;
    showItems(items);
  };
  const draw = () => {
    if (control !== pane) control[isTyped ? 'value' : 'textContent'] = held;
    list(control === pane ? options : []);
  };
  const pick = (item) => {
    hold(item);
    later(draw);
  };
  draw();
  if (control === pane) {
    Object.assign(pane, { ariaLabel: name, tabIndex: 0 });
    return [pane, send];
  }

  pane.style.position = 'absolute';
  pane.addEventListener('mousedown', (press) => press.preventDefault());
  control.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') list([]);
    if (key === 'Enter' && highlights && shown.length > 0) pick(shown[0]);
  });
  if (!isTyped) control.addEventListener('click', () => later(() => list(options)));
  else {
    control.addEventListener('input', () => form === 'suggests' && hold(control.value));
    control.addEventListener('blur', draw);
    control.addEventListener(filterEvent, ({ key = ' ' }) => {
      if (key.length > 1 && key !== 'Backspace') return;
      later(() => control.matches(':focus') && list(options.filter((each) => each.startsWith(control.value))));
    });
  }
  return [make('div', {}, control, pane), send];
}

/** Rows with a target each, and a button that moves the first row to the end. */
export function rows(traits, { tell, later }) {
  const { name, target, event, options } = traits;
  const pane = make('div', { role: 'list', 'aria-label': name });
  const items = [...options];
  const showItems = listIn(pane, traits, () => {
    const label = make('span');
    const looks = { button: { type: 'button' }, role: { role: 'button' }, pointer: { style: 'cursor: pointer' } };
    const open = make(target === 'button' ? 'button' : 'span', looks[target], 'Open');
    open.addEventListener(event, () => tell(label.textContent));
    const show = (item) => {
      if (label.textContent !== item) label.textContent = item;
    };
    return [make('div', { role: 'listitem' }, label, ' ', open), show];
  });
  const rotate = make('button', { type: 'button' }, `Rotate ${name}`);
  rotate.addEventListener('click', () => {
    items.push(items.shift());
    later(() => showItems(items));
  });
  showItems(items);
  return [rotate, pane];
}
