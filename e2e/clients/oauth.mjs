// Runs each SDK's whole OAuth flow against a relay, playing the operator too. It leaves two agents.
//   node oauth.mjs BASE_URL SIGN_IN_LINK
// The link is from `baton console`. NODE_EXTRA_CA_CERTS names a certificate to trust.
import assert from 'node:assert/strict';
import { sdks, useTools } from './sdks.mjs';

const [base, link] = process.argv.slice(2);
const mcp = new URL('/mcp', base);

function post(url, fields, headers = {}) {
  return fetch(new URL(url, base), { method: 'POST', body: new URLSearchParams(fields), headers, redirect: 'manual' });
}

const signedIn = await post('/signin', { link });
const cookie = signedIn.headers.getSetCookie()[0]?.split(';')[0];
assert.ok(cookie, `The sign-in link was refused (${signedIn.status})`);

/** Approves the request in the console, and returns the parameters that go back to the client. */
async function approve(url) {
  const page = await (await fetch(url, { headers: { cookie } })).text();
  const field = (name) => page.match(new RegExp(`name="${name}" value="([^"]*)"`))?.[1] ?? assert.fail(page);
  const choice = { decision: 'approve', name: field('name'), role: 'edit', workspace: 'default' };
  const request = url.search.slice(1);
  const answer = await post(url.pathname, { ...choice, request, csrf: field('csrf') }, { cookie, origin: url.origin });
  return new URL(answer.headers.get('location') ?? assert.fail(await answer.text())).searchParams;
}

function newProvider(name) {
  const redirectUrl = 'http://127.0.0.1/callback';
  const kept = {};
  const keep = (key) => (value) => {
    kept[key] = value;
  };
  return {
    kept,
    redirectUrl,
    clientMetadata: { client_name: name, redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    state: () => 'a state & more',
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep('discovery'),
    redirectToAuthorization: keep('authorizationUrl'),
    invalidateCredentials: () => delete kept.tokens,
  };
}

for (const sdk of sdks) {
  const authProvider = newProvider(sdk.name);
  const { kept } = authProvider;
  const newTransport = () => new sdk.Http(mcp, { authProvider });
  const revoke = (token) => post('/oauth/revoke', { token, client_id: kept.client.client_id });

  const first = newTransport();
  await assert.rejects(sdk.newClient().connect(first), sdk.UnauthorizedError);
  assert.equal(kept.authorizationUrl.searchParams.get('resource'), mcp.href);
  const callback = await approve(kept.authorizationUrl);
  assert.equal(callback.get('state'), authProvider.state());
  await sdk.finishAuth(first, callback);
  await useTools(sdk, newTransport());

  const before = kept.tokens;
  await revoke(before.access_token);
  await useTools(sdk, newTransport());
  assert.notEqual(kept.tokens.refresh_token, before.refresh_token);

  await revoke(kept.tokens.refresh_token);
  await assert.rejects(sdk.newClient().connect(newTransport()), sdk.UnauthorizedError);
  console.log(`${sdk.name} with OAuth: ok`);
}
