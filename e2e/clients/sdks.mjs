// The two generations of the official TypeScript SDK, behind one interface.
import assert from 'node:assert/strict';
import * as second from '@modelcontextprotocol/client';
import * as secondStdio from '@modelcontextprotocol/client/stdio';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const info = { name: 'baton-client-checks', version: '1' };

export const sdks = [
  {
    name: 'SDK 1',
    newClient: () => new Client(info),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
    UnauthorizedError,
    finishAuth: (transport, callback) => transport.finishAuth(callback.get('code')),
    checkRevision: (client) => assert.ok(client.getServerCapabilities().logging),
  },
  {
    name: 'SDK 2',
    newClient: () => new second.Client(info, { versionNegotiation: { mode: 'auto' } }),
    Http: second.StreamableHTTPClientTransport,
    Stdio: secondStdio.StdioClientTransport,
    UnauthorizedError: second.UnauthorizedError,
    // This also checks the issuer that the callback names.
    finishAuth: (transport, callback) => transport.finishAuth(callback),
    checkRevision: (client) => assert.equal(client.getNegotiatedProtocolVersion(), '2026-07-28'),
  },
];

/** Connects, lists the tools, and makes a call that succeeds beside one that fails. */
export async function useTools(sdk, transport) {
  const client = sdk.newClient();
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);
  try {
    sdk.checkRevision(client);
    assert.match(client.getInstructions(), /browser_handoff/);
    const { tools } = await client.listTools();
    assert.equal(tools.find((tool) => tool.name === 'browser_handoff').annotations.readOnlyHint, true);
    const [listed, refused] = await Promise.all([
      client.callTool({ name: 'browser_identities', arguments: {} }),
      client.callTool({ name: 'browser_pages', arguments: { 'größe-世界-🎉': 1 } }),
    ]);
    assert.equal(listed.structuredContent.workspaces[0].name, 'default');
    assert.equal(refused.isError, true);
    assert.match(refused.structuredContent.error.message, /größe-世界-🎉/u);
    assert.deepEqual(errors, []);
  } finally {
    await client.close();
  }
}
