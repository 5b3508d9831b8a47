import { PipeClosed } from '../common/devices/pipe';
import type { Refusal } from '../protocol/device-handshake';
import type { Notice } from '../protocol/device-messages';

// What can go wrong, in words that say what to do about it.

export const ADD_A_PHONE =
  'On the computer, open Baton’s popup and press Add a phone. For a browser that the relay runs, use “baton device add”.';

const PROBLEMS = {
  unreachable: 'The relay cannot be reached. Check this phone’s connection.',
  offline: 'The browser on your computer is offline. It must be running, and the computer awake.',
  not_started: 'The browser has not started. Try again; if that does not help, your agent or “baton doctor” says why.',
  unknown: 'The relay does not know this link, or its browser is no longer paired.',
  update_extension: 'The Baton extension in that browser needs an update for this.',
  busy: 'The relay is busy. Try again in a moment.',
  version: 'The relay and the Baton extension have different versions. Update both.',
  invitation_unknown: `This link has been used or has expired. ${ADD_A_PHONE}`,
  too_many_devices:
    'That browser has too many devices. Remove one first, in Baton’s popup or with “baton device revoke”.',
  not_added: `The phone was not added: the link has expired, or the passkey was refused. ${ADD_A_PHONE}`,
  no_devices: `No phone has been added to that browser. ${ADD_A_PHONE}`,
  subject_unknown: 'This request is no longer open.',
  passkey_refused: `The browser did not accept this passkey. The phone may have been removed. ${ADD_A_PHONE}`,
  no_passkey: `No passkey was given. If this phone has none for that browser, add it first. ${ADD_A_PHONE}`,
  passkey_not_made: 'No passkey was made. The phone needs a screen lock, and passkeys turned on.',
  no_passkeys_here: 'This browser has no passkeys. Open the link in Safari or Chrome, at its https address.',
  session_unknown:
    'This phone was away for too long, or was removed, or the browser was restarted. Press Continue here to go on.',
  answer_lost: 'The connection was lost before your answer was confirmed. This page shows how the request stands.',
} satisfies Record<Refusal, string> & Record<string, string>;

export type Problem = keyof typeof PROBLEMS;

/** A problem that trying again would not solve without the person. */
export class Refused extends Error {
  constructor(readonly problem: Problem) {
    super(PROBLEMS[problem]);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refused) return error.problem;
  return error instanceof PipeClosed && Object.hasOwn(PROBLEMS, error.reason)
    ? (error.reason as Problem)
    : 'unreachable';
}

export const describeProblem = (problem: Problem) => PROBLEMS[problem];

export const NOTICES: Record<Notice | 'input_lost' | 'files_too_large', string> = {
  passkey:
    'This site asks for its own passkey, which cannot be used from here. Choose another way to sign in, or finish on the computer.',
  camera:
    'This site asks for a live camera or microphone, which cannot be used from here. Upload a photo if it offers that, or finish on the computer.',
  permission: 'This site asks for a permission that can only be given on the computer.',
  print: 'Printing does not work from here.',
  copy: 'Copying does not work from here.',
  input_failed: 'Your last input may not have reached the page. Check the page.',
  done_withheld:
    'Done was not passed on, since your last input may not have arrived. Check the page, and press Done again.',
  input_lost: 'The connection dropped, and your last input may not have arrived. Check the page.',
  files_too_large: 'That is too large to send. The limit is 30 MB.',
};
