import { expect, test, vi } from 'vitest';
import { pairing } from './pairing';
import { identityCovers, isRelayUrl, workspace } from './workspace';

vi.stubGlobal('chrome', { storage: { local: { set: async () => {} } } });
pairing.set({ relayUrl: 'https://baton.example.org', browserId: 'b', browserName: 'laptop', secret: 's' });
workspace.set({
  workspaceName: 'home',
  publicUrl: 'https://baton.example.org',
  addresses: ['http://127.0.0.1:7331', 'http://baton.example.org:7331', 'http://baton.example.org'],
  idlePageMs: 60_000,
  roster: { agents: [], identities: [{ id: 'i', name: 'example', origins: ['https://example.org'], active: true }] },
});

test.each(['https://baton.example.org/', 'http://baton.example.org/agents', 'http://baton.example.org:7331/'])(
  'no identity covers the relay at %s',
  (url) => expect(identityCovers('i', url)).toBe(false),
);

test("the relay's own port is known under loopback's other names, and its neighbours stay ordinary sites", () => {
  expect(isRelayUrl('http://localhost:7331/')).toBe(true);
  expect(isRelayUrl('http://localhost:3000/')).toBe(false);
  expect(identityCovers('i', 'https://mail.example.org/')).toBe(true);
});
