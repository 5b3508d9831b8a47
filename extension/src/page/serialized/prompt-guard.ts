// Functions for the prompt guard and leave-page prompts. Chrome sends each as text, so each must be self-contained.

import type { LeaveOrder } from '../../protocol/prompt-guard';

export function isCancelled(type: string, detail: LeaveOrder): boolean {
  return !performance.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));
}

/** Chrome shows no leave-page prompt without an earlier user activation, nor for a same-document navigation. */
export function mayPrompt(to: string): boolean {
  if (!navigator.userActivation.hasBeenActive) return false;
  const step = to === 'back' ? -1 : Number(to === 'forward');
  if (step) return !navigation.entries()[(navigation.currentEntry?.index ?? 0) + step]?.sameDocument;
  return !to.includes('#') || URL.parse(to)?.href.split('#')[0] !== location.href.split('#')[0];
}

export const sendGuardOrder = (type: string, detail: string) =>
  performance.dispatchEvent(new CustomEvent(type, { detail }));

export const askToLeave = (question: string) => confirm(question);
