import { useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

/** Renders a page's component before the document has finished loading. */
export function mount(Page) {
  flushSync(() => createRoot(document.querySelector('main')).render(<Page />));
}

/** State whose every change is recorded, so that a spec sees what the application got and not what the DOM shows. */
export function useRecorded(name, initial, show = (value) => value) {
  const [value, setValue] = useState(initial);
  const change = (next) => {
    record(name, show(next));
    setValue(next);
  };
  return [value, change];
}
