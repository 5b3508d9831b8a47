/** This document's banner. The extension's content scripts share it through a global of the isolated world. */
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

/** Hides the banner, also from the pointer and the keyboard, while `work` runs. */
export async function withoutBanner<T>(work: () => T | Promise<T>): Promise<T> {
  const restore = globalThis.batonBanner?.hide();
  try {
    return await work();
  } finally {
    restore?.();
  }
}
