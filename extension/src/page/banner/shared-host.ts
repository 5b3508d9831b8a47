/** The banner in this document, as the scripts of the extension's isolated world share it. */
export interface BannerHost {
  readonly element: Element;
  show(key: string): void;
  /** Hides the banner until the returned function is called. */
  hide(): () => void;
}

declare global {
  var batonBanner: BannerHost | undefined;
}

export function isBanner(element: Element): boolean {
  return element === globalThis.batonBanner?.element;
}

/** Keeps the banner out of sight, and out of reach of pointer and keys, while `work` runs. */
export async function withoutBanner<T>(work: () => T | Promise<T>): Promise<T> {
  const restore = globalThis.batonBanner?.hide();
  try {
    return await work();
  } finally {
    restore?.();
  }
}
