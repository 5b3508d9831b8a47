import { browserSupportsWebAuthn, startAuthentication, startRegistration } from '@simplewebauthn/browser';
import * as v from 'valibot';
import { decodeJson, encodeJson, toBase64Url } from '../common/devices/bytes';
import { Channel } from '../common/devices/channel';
import { deriveKeys, newKeyPair, transcriptOf } from '../common/devices/keys';
import { openPipe, type Pipe } from '../common/devices/pipe';
import {
  type Assertion,
  AssertionAnswer,
  DEVICE_PROTOCOL,
  type DeviceHello,
  HelloAnswer,
  type Purpose,
} from '../protocol/device-handshake';
import type { FromDevice, ToDevice } from '../protocol/device-messages';
import { Refused } from './problems';
import type { Route } from './route';

// The device's side of the start of a channel.

export type DeviceChannel = Channel<FromDevice>;

/** The relay waits 10 s for the extension. */
const ANSWER_TIMEOUT_MS = 12_000;
/** ES256, which every phone has, and RS256 for older versions of Windows Hello. */
const ALGORITHMS = [-7, -257];

export async function signIn(route: Route, stop: AbortController): Promise<DeviceChannel> {
  requirePasskeys();
  const { pipe, challenge, credentialIds, openChannel } = await exchangeKeys(
    route,
    { type: 'sign_in', subject: route.subject },
    stop,
  );
  const allowCredentials = credentialIds.map((id) => ({ id, type: 'public-key' as const }));
  const { id: credentialId, response } = await startAuthentication({
    optionsJSON: { challenge, allowCredentials, userVerification: 'required' },
  }).catch(() => Promise.reject(new Refused('no_passkey')));
  const { userHandle, clientDataJSON, authenticatorData, signature } = response;
  if (userHandle === undefined) throw new Refused('no_passkey');

  pipe.send(encodeJson({ credentialId, clientDataJSON, authenticatorData, signature } satisfies Assertion));
  // Only the extension that this passkey was made for knows the user handle, and so can read or write this channel.
  const channel = await openChannel(userHandle);
  channel.send({ type: 'ping' });
  await inTime(stop, receiveAnswer(pipe, AssertionAnswer));
  return channel;
}

export async function resume(
  route: Route,
  session: { id: string; secret: string },
  stop: AbortController,
): Promise<DeviceChannel> {
  const { openChannel } = await exchangeKeys(route, { type: 'resume', sessionId: session.id }, stop);
  const channel = await openChannel(session.secret);
  channel.send({ type: 'ping' });
  return channel;
}

/**
 * Makes a passkey and gives its public key to the extension that made the invitation. Resolves to the browser's name.
 */
export async function addThisDevice(
  route: Route,
  invitation: { id: string; secret: string },
  name: string,
): Promise<string> {
  requirePasskeys();
  const stop = new AbortController();
  try {
    const { challenge, openChannel } = await exchangeKeys(route, { type: 'add', invitationId: invitation.id }, stop);
    const channel = await openChannel(invitation.secret);
    const receive = async () => (await inTime(stop, channel.receive())).message as ToDevice;
    const invited = await receive().catch(() => undefined);
    if (invited?.type !== 'invited') throw new Refused('invitation_unknown');

    const { userHandle, browserName } = invited;
    const { id: credentialId, response } = await startRegistration({
      optionsJSON: {
        challenge,
        rp: { name: 'Baton' },
        user: { id: userHandle, name: `Baton: ${browserName}`, displayName: browserName },
        pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: 'public-key', alg })),
        authenticatorSelection: { residentKey: 'required', requireResidentKey: true, userVerification: 'required' },
        attestation: 'none',
      },
    }).catch(() => Promise.reject(new Refused('passkey_not_made')));
    const { clientDataJSON, attestationObject } = response;
    channel.send({ type: 'register', name, credentialId, clientDataJSON, attestationObject });
    if ((await receive()).type !== 'added') throw new Refused('not_added');
    return browserName;
  } finally {
    stop.abort();
  }
}

function requirePasskeys(): void {
  if (!browserSupportsWebAuthn()) throw new Refused('no_passkeys_here');
}

async function exchangeKeys({ pipeUrl }: Route, purpose: Purpose, stop: AbortController) {
  const [pipe, own] = await Promise.all([inTime(stop, openPipe(pipeUrl, stop.signal)), newKeyPair()]);
  const hello = encodeJson({ version: DEVICE_PROTOCOL, publicKey: own.publicKey, purpose } satisfies DeviceHello);
  pipe.send(hello);
  const { bytes, answer } = await inTime(stop, receiveAnswer(pipe, HelloAnswer));
  const transcript = await transcriptOf(hello, bytes);
  const openChannel = async (sharedSecret: string): Promise<DeviceChannel> =>
    new Channel(pipe, await deriveKeys('device', own, answer.publicKey, transcript, sharedSecret));
  return { pipe, challenge: toBase64Url(transcript), credentialIds: answer.credentialIds, openChannel };
}

/** Closes the pipe, which ends the wait, if the other end does not answer. */
function inTime<T>(stop: AbortController, answer: Promise<T>): Promise<T> {
  const deadline = setTimeout(() => stop.abort(), ANSWER_TIMEOUT_MS);
  return answer.finally(() => clearTimeout(deadline));
}

async function receiveAnswer<Answer extends HelloAnswer | AssertionAnswer>(
  pipe: Pipe,
  schema: v.GenericSchema<Answer>,
) {
  const bytes = await pipe.receive();
  const answer: HelloAnswer | AssertionAnswer = v.parse(schema, decodeJson(bytes));
  if (answer.type === 'refused') throw new Refused(answer.reason);
  return { bytes, answer: answer as Exclude<Answer, { type: 'refused' }> };
}
