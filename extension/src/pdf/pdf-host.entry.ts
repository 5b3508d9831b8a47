// The offscreen document. It passes each request of the worker to the sandboxed reader, which the worker cannot reach.

const reader = Object.assign(document.createElement('iframe'), { src: 'pdf-reader.html' });
const loaded = new Promise((resolve) => reader.addEventListener('load', resolve));
document.body.append(reader);

navigator.serviceWorker.onmessage = async ({ data, ports }) => {
  await loaded;
  reader.contentWindow?.postMessage(data, '*', [...ports]);
};
