// Chrome sends these functions to the page as text, so each can use nothing outside itself.

import type { LeaveOrder } from '../../protocol/prompt-guard';

export function isCancelled(type: string, detail: LeaveOrder): boolean {
  return !performance.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));
}

/** There is no prompt in a tab that nobody has used, nor for a move within the document. */
export function mayPrompt(to: string): boolean {
  if (!navigator.userActivation.hasBeenActive) return false;
  const step = to === 'back' ? -1 : Number(to === 'forward');
  if (step) return !navigation.entries()[(navigation.currentEntry?.index ?? 0) + step]?.sameDocument;
  return !to.includes('#') || URL.parse(to)?.href.split('#')[0] !== location.href.split('#')[0];
}

export const tellGuard = (type: string, detail: string) => performance.dispatchEvent(new CustomEvent(type, { detail }));

export const askToLeave = (question: string) => confirm(question);
