import { expect, test } from 'vitest';
import { parsePairingLink } from './pairing-link';

test('a pasted link gives the relay, with its path, and the code', () => {
  expect(parsePairingLink(' https://example.com/baton/pair/bp_a-B_1/\n')).toEqual({
    relayUrl: 'https://example.com/baton',
    code: 'bp_a-B_1',
    loopback: false,
    exposed: false,
  });
});

test('plain http is exposed, except on loopback', () => {
  expect(parsePairingLink('http://localhost:7331/pair/bp_1')).toMatchObject({ loopback: true, exposed: false });
  expect(parsePairingLink('http://localhost@example.com/pair/bp_1')).toMatchObject({ loopback: false, exposed: true });
});

test.each(['', 'bp_1', 'https://example.com/pair/1', 'https://example.com/?/pair/bp_1', 'ws://localhost/pair/bp_1'])(
  '%j is no pairing link',
  (text) => expect(parsePairingLink(text)).toBeUndefined(),
);
