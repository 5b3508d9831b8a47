// Adds this browser's key to every post. Unlike the cookie, the key is never sent to the host's other ports.
// Not a module, so that it runs before any form is shown.
document.addEventListener('formdata', ({ target, formData }) => {
  if (target.method !== 'post') return;
  localStorage.batonKey ??= crypto.getRandomValues(new Uint32Array(5)).join('-');
  formData.set('key', localStorage.batonKey);
});
