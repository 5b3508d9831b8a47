// Uses a relay as each SDK does, over HTTP and over stdio.
//   node token.mjs BASE_URL TOKEN STDIO_SERVER
// STDIO_SERVER is the JSON that `baton agent add` prints for Claude Desktop.
import { sdks, useTools } from './sdks.mjs';

const [base, token, configuration] = process.argv.slice(2);
const { command, args, env } = JSON.parse(configuration).mcpServers.baton;

for (const sdk of sdks) {
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await useTools(sdk, new sdk.Http(new URL('/mcp', base), { requestInit }));
  console.log(`${sdk.name} over HTTP: ok`);
  // In this locale a JVM's standard streams use ASCII.
  await useTools(sdk, new sdk.Stdio({ command, args, env: { ...env, LC_ALL: 'C' } }));
  console.log(`${sdk.name} over stdio: ok`);
}
