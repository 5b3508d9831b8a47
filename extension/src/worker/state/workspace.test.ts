import { expect, test, vi } from 'vitest';
import { identityCovers, isRelayUrl } from './workspace';

vi.mock('./pairing', () => ({ pairing: { value: { relayUrl: 'https://baton.example.org' } } }));
vi.mock('./stored', () => ({
  Stored: class {
    value = {
      publicUrl: 'https://baton.example.org',
      addresses: ['http://127.0.0.1:7331', 'http://baton.example.org:7331', 'http://baton.example.org'],
      roster: { identities: [{ id: 'i', origins: ['https://example.org'] }] },
    };
  },
}));

test.each(['https://baton.example.org/', 'http://baton.example.org/agents', 'http://baton.example.org:7331/'])(
  'no identity covers the relay at %s',
  (url) => expect(identityCovers('i', url)).toBe(false),
);

test("the relay's own port is known under loopback's other names, and its neighbours stay ordinary sites", () => {
  expect(isRelayUrl('http://localhost:7331/')).toBe(true);
  expect(isRelayUrl('http://localhost:3000/')).toBe(false);
  expect(identityCovers('i', 'https://mail.example.org/')).toBe(true);
});
