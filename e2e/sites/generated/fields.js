import { make } from './parts.js';

export function text({ name, element, event, quirk, start }, { tell, submitButton }) {
  const isRich = element === 'pre';
  const field = make(element, { 'aria-label': name, ...(isRich && { contenteditable: true, style: 'padding: 1em' }) });
  const read = () => (isRich ? field.innerText.replace(/\n$/, '') : field.value);
  let held = start;
  field[isRich ? 'textContent' : 'value'] = start;
  if (quirk === 'short') field.maxLength = 3;
  if (quirk === 'read-only') field.readOnly = true;
  field.addEventListener('input', ({ data }) => {
    if (quirk === 'completes' && data)
      field.setRangeText(' and more', field.value.length, field.value.length, 'select');
  });
  field.addEventListener(event, () => {
    if (read() === held) return;
    held = read();
    tell(held);
  });
  return [field, submitButton(() => held)];
}

export function checkbox({ name, native, event, start, cycles, stuck }, { tell, later }) {
  const box = native
    ? make('input', { type: 'checkbox', 'aria-label': name })
    : make('span', { role: 'checkbox', tabindex: 0 }, name);
  const next = { false: cycles ? 'mixed' : 'true', mixed: 'true', true: 'false' };
  let state = start;
  const draw = () =>
    Object.assign(
      box,
      native ? { checked: state === 'true', indeterminate: state === 'mixed' } : { ariaChecked: state },
    );
  box.addEventListener(native ? 'change' : event, () => {
    draw();
    if (stuck) return;
    later(() => {
      state = next[state];
      tell(state);
      draw();
    });
  });
  draw();
  return [box];
}

export function radios({ name, native, event, options, start }, { tell, later }) {
  const labels = options.map((option) => {
    const radio = native ? make('input', { type: 'radio', name }) : make('span', { role: 'radio' }, option);
    Object.assign(radio, native ? { checked: option === start } : { ariaChecked: option === start });
    radio.addEventListener(native ? 'change' : event, () =>
      later(() => {
        tell(option);
        if (!native) for (const each of labels) each.ariaChecked = each === radio;
      }),
    );
    return native ? make('label', {}, radio, option) : radio;
  });
  return [make('div', { role: 'radiogroup', 'aria-label': name, style: 'display: flex; gap: 1em' }, ...labels)];
}

/** A slider or spin button. In a toolbar it has a neighbour, to which the keys along the bar move the focus. */
export function stepper({ name, role, keys, toolbar, options, start }, { tell, later }) {
  const steps = { upright: { ArrowUp: 1, ArrowDown: -1 }, level: { ArrowRight: 1, ArrowLeft: -1 } };
  steps.reversed = { ArrowRight: -1, ArrowLeft: 1 };
  const controls = (toolbar ? [name, 'Neighbour'] : [name]).map((label, place) => {
    const control = make('span', { role, tabindex: 0, 'aria-label': label, style: 'padding: 1em' });
    let index = options.indexOf(start);
    const draw = () => {
      const value = options[index];
      control.textContent = value;
      Object.assign(
        control,
        /\d/.test(value) ? { ariaValueNow: value } : { ariaValueNow: index, ariaValueText: value },
      );
    };
    control.addEventListener('keydown', (event) => {
      event.preventDefault();
      if (toolbar && event.key in steps.level) controls[1 - place].focus();
      const next = index + (steps[toolbar ? 'upright' : keys][event.key] ?? 0);
      if (next === index || !options[next]) return;
      index = next;
      tell(options[index], label);
      later(draw);
    });
    draw();
    return control;
  });
  return [make('div', toolbar ? { role: 'toolbar' } : {}, ...controls)];
}
