import { Stored } from './stored';

const skew = new Stored('local', 'skew', 0);

/** The relay's time now, by the wall clock, which keeps running while a laptop sleeps. */
export function relayNow(): number {
  return Date.now() + skew.value;
}

/**
 * Sets the skew from the relay's answer to a frame sent at `sentAt`. It assumes that the frame arrived instantly, so it
 * overestimates the relay's time: a call may stop early, never late.
 */
export function setClock(sentAt: number, relayTime: number): void {
  skew.set(relayTime - sentAt);
}
