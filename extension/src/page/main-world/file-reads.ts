/**
 * Tells the engine when the page first reads or sets an input's `files`. Chrome sends this function to the page as
 * text, so it must be self-contained.
 */
export function reportFileReads(channel: string): void {
  const watch = (event: Event) => {
    const [input] = event.composedPath();
    if (!(input instanceof HTMLInputElement)) return;
    event.preventDefault();
    const report = () => {
      Reflect.deleteProperty(input, 'files');
      input.dispatchEvent(new Event(`${channel}:read`));
    };
    Object.defineProperty(input, 'files', {
      configurable: true,
      get() {
        report();
        return input.files;
      },
      set(files) {
        report();
        input.files = files;
      },
    });
  };
  addEventListener(channel, watch, { capture: true, once: true });
}
