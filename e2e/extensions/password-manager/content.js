// Shows a frame of its own as password managers do: when the page says so, in a closed shadow root.
function showMenu() {
  const host = document.body.appendChild(document.createElement('password-menu'));
  const root = host.attachShadow({ mode: 'closed' });
  const frame = Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL('menu.html') });
  // A frame that is added later cannot be seen by an observer of the document.
  if (document.querySelector('[data-menu=late]')) setTimeout(() => root.append(frame));
  else root.append(frame);
}

if (document.querySelector('[data-menu=load]')) showMenu();
addEventListener('focusin', (event) => event.target.matches('input') && showMenu());
