/** Chrome sends this function to the page as text, so it can use nothing from this module. */
export function announceFileInput(this: HTMLInputElement, channel: string): void {
  const answer = (event: Event) => event.preventDefault();
  this.addEventListener(`${channel}:which`, answer);
  dispatchEvent(new MouseEvent(channel, { relatedTarget: this }));
  this.removeEventListener(`${channel}:which`, answer);
}
