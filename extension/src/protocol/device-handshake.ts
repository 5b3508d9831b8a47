// The unencrypted messages with which a device and the extension start a channel. The relay passes them on unread.

import * as v from 'valibot';

/**
 * The version of the messages in this file and in device-messages.ts. Either end ignores types that it does not know.
 */
export const DEVICE_PROTOCOL = 1;

/** What a device asks to see. `browser` offers only Pause agents. */
export const Subject = v.variant('kind', [
  v.object({ kind: v.literal('handoff'), secret: v.string() }),
  v.object({ kind: v.literal('consent'), requestId: v.string() }),
  v.object({ kind: v.literal('browser') }),
]);
export type Subject = v.InferOutput<typeof Subject>;

/** How the device will prove itself: by an Add a phone link's secret, a passkey, or an earlier channel's secret. */
export const Purpose = v.variant('type', [
  v.object({ type: v.literal('add'), invitationId: v.string() }),
  v.object({ type: v.literal('sign_in'), subject: Subject }),
  v.object({ type: v.literal('resume'), sessionId: v.string() }),
]);
export type Purpose = v.InferOutput<typeof Purpose>;

export const Versioned = v.object({ version: v.number() });
export const DeviceHello = v.object({ version: v.number(), publicKey: v.string(), purpose: Purpose });
export type DeviceHello = v.InferOutput<typeof DeviceHello>;

const REFUSALS = [
  'version',
  'invitation_unknown',
  'too_many_devices',
  'no_devices',
  'subject_unknown',
  'passkey_refused',
  'session_unknown',
] as const;
export type Refusal = (typeof REFUSALS)[number];

const Refused = v.object({ type: v.literal('refused'), reason: v.picklist(REFUSALS) });

/** The answer to a hello. The passkey's challenge is the hash of the hello and of this message. */
export const HelloAnswer = v.variant('type', [
  v.object({ type: v.literal('challenge'), publicKey: v.string(), credentialIds: v.array(v.string()) }),
  Refused,
]);
export type HelloAnswer = v.InferOutput<typeof HelloAnswer>;

/** The passkey's answer, without its user handle, which is a secret of the two ends. */
export const Assertion = v.object({
  credentialId: v.string(),
  clientDataJSON: v.string(),
  authenticatorData: v.string(),
  signature: v.string(),
});
export type Assertion = v.InferOutput<typeof Assertion>;

export const AssertionAnswer = v.variant('type', [v.object({ type: v.literal('accepted') }), Refused]);
export type AssertionAnswer = v.InferOutput<typeof AssertionAnswer>;
