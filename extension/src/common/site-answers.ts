// The words for the person's answers about sites, on the computer and on a device.

export const ANSWERS = {
  always: { state: 'always', button: 'Revoke', type: 'revoke' },
  once: { state: 'once', button: 'Revoke', type: 'revoke' },
  deny: { state: 'denied', button: 'Undo', type: 'undo_refusal' },
  revoked: { state: 'revoked: must ask again', button: 'Undo', type: 'undo_refusal' },
} as const;

export const PRIVATE_ADDRESS_WARNING =
  'This site has a private address, or its name was not found. Allowing it can let the agent into the relay’s own network.';
