import IMask from 'imask';
import Inputmask from 'inputmask';

document.querySelector('main').innerHTML = ['Phone', 'Price', 'Birthday', 'Fax', 'Plate', 'Serial']
  .map((label) => `<p><label>${label} <input id="${label.toLowerCase()}"></label></p>`)
  .join('');
const field = (id) => document.getElementById(id);

// IMask rewrites the text after each input event.
for (const [id, options] of Object.entries({
  phone: { mask: '+{1} (000) 000-0000' },
  price: { mask: Number, thousandsSeparator: ',', radix: '.', padFractionalZeros: true },
  birthday: { mask: Date, lazy: false },
})) {
  const mask = IMask(field(id), options).on('accept', () => record(id, mask.value));
}

// Inputmask cancels each key and writes the text itself.
for (const [id, mask] of Object.entries({ fax: '(999) 999-9999', plate: 'AA-999' })) {
  Inputmask({ mask, oncomplete: () => record(id, field(id).inputmask.unmaskedvalue()) }).mask(field(id));
}

// Older masks keep a buffer of keys, and ignore text that arrives in any other way.
let serial = '';
field('serial').addEventListener('keydown', (event) => {
  if (event.key === 'Tab' || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.key === 'Backspace' || event.key === 'Delete') serial = '';
  if (/^\d$/.test(event.key)) serial += event.key;
  event.target.value = serial.replace(/(\d{3})(?=\d)/g, '$1-');
  record('serial', serial);
});
