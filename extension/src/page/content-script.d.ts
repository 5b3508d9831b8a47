/** The parts of Chrome's extension API that code in a web page may use. */
declare var chrome: {
  runtime: {
    /** Missing once the extension has been reloaded or removed. */
    id?: string;
    getURL(path: string): string;
    sendMessage(message: unknown): Promise<unknown>;
  };
  dom: { openOrClosedShadowRoot(element: HTMLElement): ShadowRoot | null };
};
