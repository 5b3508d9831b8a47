import { fromBase64Url, toBase64Url } from '../../common/devices/bytes';
import type { Assertion } from '../../protocol/device-handshake';
import type { FromDevice } from '../../protocol/device-messages';
import type { StoredDevice } from '../state/devices';
import { workspace } from '../state/workspace';

// Checks a passkey's answers. An answer passes only if it is for this challenge, was given on the relay's
// own page, and verified the person by face, finger or PIN.

/** Imported on first use, since it takes longer to start than the rest of the worker. */
const library = () => import('@simplewebauthn/server');

type Registration = Extract<FromDevice, { type: 'register' }>;

/** Resolves to the new passkey's id and public key, or to nothing if it does not pass. */
export async function verifyRegistration(
  { credentialId, clientDataJSON, attestationObject }: Registration,
  challenge: Uint8Array,
  host: string,
): Promise<Pick<StoredDevice, 'credentialId' | 'publicKey'> | undefined> {
  const { verifyRegistrationResponse } = await library();
  const verification = verifyRegistrationResponse({
    ...expectations(challenge, host),
    response: { ...credentialOf(credentialId), response: { clientDataJSON, attestationObject } },
  });
  const credential = (await verification.catch(() => undefined))?.registrationInfo?.credential;
  return credential && { credentialId: credential.id, publicKey: toBase64Url(credential.publicKey) };
}

export async function verifyAssertion(
  { credentialId, ...response }: Assertion,
  challenge: Uint8Array,
  device: StoredDevice,
): Promise<boolean> {
  const { verifyAuthenticationResponse } = await library();
  const verification = verifyAuthenticationResponse({
    ...expectations(challenge, device.host),
    response: { ...credentialOf(credentialId), response },
    // A synced passkey keeps no signature counter. The fresh challenge is what prevents a replay.
    credential: { id: device.credentialId, publicKey: fromBase64Url(device.publicKey), counter: 0 },
  });
  return (await verification.catch(() => undefined))?.verified === true;
}

function expectations(challenge: Uint8Array, host: string) {
  return {
    expectedChallenge: toBase64Url(challenge),
    expectedOrigin: workspace.value?.publicUrl ?? [],
    expectedRPID: host,
    requireUserVerification: true,
  };
}

function credentialOf(id: string) {
  return { id, rawId: id, type: 'public-key' as const, clientExtensionResults: {} };
}
