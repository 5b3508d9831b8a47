// Tells the test's server what really happened in the page. The request is synchronous, so that
// once an input has been handled, a spec can assert what was recorded and what was not.
globalThis.record = (name, value = true) => {
  const request = new XMLHttpRequest();
  request.open('POST', '/record', false);
  request.send(JSON.stringify({ name, value }));
};
