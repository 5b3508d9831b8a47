// Builds the controls whose traits are in `?controls=`. Each records what its application gets as "NAME=VALUE".
import { checkbox, radios, stepper, text } from './fields.js';
import { choice, rows } from './lists.js';
import { make } from './parts.js';

const KINDS = { checkbox, choice, radios, rows, stepper, text };

for (const traits of JSON.parse(new URLSearchParams(location.search).get('controls'))) {
  const box = document.body.appendChild(make('div', { style: 'margin: 1em' }));
  if (traits.home === 'frame') {
    const controls = JSON.stringify([{ ...traits, home: 'document' }]);
    box.append(make('iframe', { src: `?${new URLSearchParams({ controls })}`, width: 500, height: 260 }));
    continue;
  }
  const tell = (value, name = traits.name) => record('change', `${name}=${value}`);
  const later = (work) => (traits.late ? setTimeout(work, 80) : work());
  const form = make('form', {}, ...KINDS[traits.kind](traits, { tell, later, submitButton }));
  (traits.home === 'shadow' ? box.attachShadow({ mode: 'closed' }) : box).append(form);

  function submitButton(heldValue) {
    const button = make('button', {}, 'Send');
    queueMicrotask(() =>
      form.addEventListener('submit', (event) => {
        event.preventDefault();
        record('sent', heldValue());
      }),
    );
    return button;
  }
}
