import * as v from 'valibot';
import { type Bytes, decodeJson, encodeJson } from '../../common/devices/bytes';
import { Channel } from '../../common/devices/channel';
import { deriveKeys, newKeyPair, transcriptOf } from '../../common/devices/keys';
import type { Pipe } from '../../common/devices/pipe';
import {
  Assertion,
  type AssertionAnswer,
  DEVICE_PROTOCOL,
  DeviceHello,
  type HelloAnswer,
  type Refusal,
  type Subject,
  Versioned,
} from '../../protocol/device-handshake';
import type { ToDevice } from '../../protocol/device-messages';
import { consentRequests } from '../state/consent';
import { type DeviceSession, type SessionSubject, sessionById, startSession } from '../state/device-sessions';
import { allDevices, deviceById, passkeyHost, recordDeviceUse } from '../state/devices';
import { handoffByLinkSecret } from '../state/handoffs';
import { relayNow } from '../state/relay-clock';
import { agentName, identitySite } from '../state/workspace';
import { addInvitedDevice, findInvitation, hasRoomForDevice } from './invitations';
import { verifyAssertion } from './passkeys';

// The extension's side of the start of a channel. Whoever is at the other end of a pipe is a stranger until this ends.

export interface Accepted {
  channel: Channel<ToDevice>;
  session: DeviceSession;
  /** Whether the device has just shown its passkey, as opposed to resuming. */
  isNew: boolean;
}

/** Resolves to nothing if the device was refused, or came only to be added. Rejects for a malformed message. */
export async function acceptDevice(pipe: Pipe): Promise<Accepted | undefined> {
  const helloBytes = await pipe.receive();
  if (v.parse(Versioned, decodeJson(helloBytes)).version !== DEVICE_PROTOCOL) return refuse(pipe, 'version');
  const { purpose, publicKey } = v.parse(DeviceHello, decodeJson(helloBytes));
  const exchangeKeys = (credentialIds: string[] = []) => answerHello(pipe, helloBytes, publicKey, credentialIds);

  switch (purpose.type) {
    case 'sign_in':
      return signIn(pipe, purpose.subject, exchangeKeys);
    case 'resume': {
      const session = sessionById(purpose.sessionId);
      if (!session) return refuse(pipe, 'session_unknown');
      const channel = await (await exchangeKeys()).openChannel(session.secret);
      // A session's id is no secret. A first message that decrypts shows that the device has the session's secret.
      await channel.receive();
      return { channel, session, isNew: false };
    }
    case 'add': {
      const invitation = await findInvitation(purpose.invitationId);
      if (!invitation) return refuse(pipe, 'invitation_unknown');
      if (!hasRoomForDevice()) return refuse(pipe, 'too_many_devices');
      const { challenge, openChannel } = await exchangeKeys();
      const channel = await openChannel(invitation.secret);
      await addInvitedDevice(channel, invitation, challenge);
      await channel.close();
      return undefined;
    }
  }
}

type KeyExchange = Awaited<ReturnType<typeof answerHello>>;

async function answerHello(pipe: Pipe, hello: Bytes, devicePublicKey: string, credentialIds: string[]) {
  const own = await newKeyPair();
  const answer = encodeJson({ type: 'challenge', publicKey: own.publicKey, credentialIds } satisfies HelloAnswer);
  pipe.send(answer);
  const challenge = await transcriptOf(hello, answer);
  const openChannel = async (sharedSecret: string) =>
    new Channel<ToDevice>(pipe, await deriveKeys('extension', own, devicePublicKey, challenge, sharedSecret));
  return { challenge, openChannel };
}

async function signIn(
  pipe: Pipe,
  wanted: Subject,
  exchangeKeys: (credentialIds: string[]) => Promise<KeyExchange>,
): Promise<Accepted | undefined> {
  const devices = allDevices().filter(({ host }) => host === passkeyHost());
  if (devices.length === 0) return refuse(pipe, 'no_devices');
  const subject = findSubject(wanted);
  if (!subject) return refuse(pipe, 'subject_unknown');

  const { challenge, openChannel } = await exchangeKeys(devices.map(({ credentialId }) => credentialId));
  const assertion = v.parse(Assertion, decodeJson(await pipe.receive()));
  const device = devices.find(({ credentialId }) => credentialId === assertion.credentialId);
  const isVerified = await (device && verifyAssertion(assertion, challenge, device));
  if (!device || !isVerified || !deviceById(device.id)) return refuse(pipe, 'passkey_refused');
  pipe.send(encodeJson({ type: 'accepted' } satisfies AssertionAnswer));

  const channel = await openChannel(device.userHandle);
  await channel.receive();
  // The device may have been removed during any of these waits.
  if (!deviceById(device.id)) return undefined;
  recordDeviceUse(device, relayNow());
  return { channel, session: startSession(device.id, subject), isNew: true };
}

function findSubject(wanted: Subject): SessionSubject | undefined {
  if (wanted.kind === 'browser') return wanted;
  if (wanted.kind === 'consent') {
    const request = consentRequests().find(({ id }) => id === wanted.requestId);
    return request && { kind: 'consent', id: request.id, agent: agentName(request.agentId), site: request.site };
  }
  const handoff = handoffByLinkSecret(wanted.secret);
  if (!handoff) return undefined;
  return { kind: 'handoff', id: handoff.id, agent: agentName(handoff.agentId), site: identitySite(handoff.identityId) };
}

function refuse(pipe: Pipe, reason: Refusal): undefined {
  pipe.send(encodeJson({ type: 'refused', reason } satisfies HelloAnswer));
}
