// Runs those of MCP's conformance scenarios that need none of the suite's own sample tools.
//   node conformance.mjs BASE_URL TOKEN      (Node 22 or later)
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const scenarios = [
  'server-initialize',
  'ping',
  'tools-list',
  'logging-set-level',
  'server-sse-multiple-streams',
  'dns-rebinding-protection',
];
const suite = fileURLToPath(new URL('node_modules/@modelcontextprotocol/conformance/dist/index.js', import.meta.url));
const [base, token] = process.argv.slice(2);

// The suite sends no token. This adds one, and leaves Host and Origin as they came.
const proxy = createServer((asked, answer) => {
  const headers = { ...asked.headers, authorization: `Bearer ${token}` };
  const onward = request(new URL('/mcp', base), { method: asked.method, headers }, (response) => {
    response.pipe(answer.writeHead(response.statusCode, response.headers));
  });
  asked.pipe(onward).on('error', () => answer.destroy());
});
await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');

for (const scenario of scenarios) {
  const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
  const { stdout } = await promisify(execFile)(process.execPath, [
    suite,
    'server',
    '--url',
    url,
    '--scenario',
    scenario,
  ]);
  assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  console.log(`${scenario}: ok`);
}
