import { useState } from 'preact/hooks';

/** State that follows the person through the tab's navigations, since each one loads the banner anew. */
export function useRemembered(name: string): [string, (value: string) => void] {
  const [value, setValue] = useState(() => storage()?.getItem(name) ?? '');
  return [
    value,
    (next) => {
      setValue(next);
      storage()?.setItem(name, next);
    },
  ];
}

function storage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    // The person's cookie settings can deny a frame its storage. The banner then starts afresh on each page.
    return undefined;
  }
}
