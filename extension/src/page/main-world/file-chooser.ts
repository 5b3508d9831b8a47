/**
 * Tells a content script which input opened a file chooser (see `listenForChooserInput`). Chrome sends this function
 * to the page as text, so it must be self-contained.
 */
export function sendFileInputToEngine(this: HTMLInputElement, channel: string): void {
  const answer = (event: Event) => event.preventDefault();
  this.addEventListener(`${channel}:which`, answer);
  dispatchEvent(new MouseEvent(channel, { relatedTarget: this }));
  this.removeEventListener(`${channel}:which`, answer);
}
