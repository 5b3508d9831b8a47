// Adds this browser's key to every post. Unlike the cookie, the key is never sent to the host's other ports.
// It is no module, so that it has run before any form can be seen.
document.addEventListener('formdata', ({ target, formData }) => {
  if (target.method !== 'post') return;
  localStorage.batonKey ??= crypto.getRandomValues(new Uint32Array(5)).join('-');
  formData.set('key', localStorage.batonKey);
});
