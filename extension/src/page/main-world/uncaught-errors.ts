/**
 * Reports a document's uncaught exceptions and rejections on the console, where the debugger hears them without
 * `Runtime.enable`. This function is sent to the main world as text, so it must be self-contained.
 */
export function reportUncaughtErrors(prefix: string): void {
  const { debug } = (console as Console & { context(): Console }).context();
  const { now } = Date;
  const report = (text: string) => debug(`${prefix}${now()} ${origin} ${text}`);
  addEventListener('error', ({ isTrusted, message, filename, lineno }) => {
    if (isTrusted) report(filename ? `${message} (at ${filename} line ${lineno})` : message);
  });
  addEventListener('unhandledrejection', ({ isTrusted, reason }) => {
    const isPrintable = reason instanceof Error || Object(reason) !== reason;
    if (isTrusted) report(`Uncaught (in promise) ${isPrintable ? String(reason) : 'Object'}`);
  });
}
