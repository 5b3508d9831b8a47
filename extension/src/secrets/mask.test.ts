import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { canEcho } from './echoes';
import { MASK, maskEchoes, maskText, maskUrl } from './mask';

fc.configureGlobal({ seed: 4, numRuns: 300 });

const anyText = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.stringMatching(/^[%\\+ a4-]*$/));
const anySecret = fc
  .oneof(
    fc.string({ minLength: 6 }),
    fc.string({ unit: 'grapheme', minLength: 6 }),
    fc.stringMatching(/^[%\\+ a4-]{6,}$/),
  )
  .filter((secret) => canEcho(secret) && !secret.includes('•'));
const plainSecret = fc.stringMatching(/^[a-z\d][a-z\d!"#$&/<=>?@^é中]{4,30}[a-z\d]$/);

describe('echoes', () => {
  it('never survive, whatever surrounds them and however they overlap', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(anyText, anySecret), { minLength: 1 }), (parts) => {
        const secrets = parts.map(([, secret]) => secret);
        const masked = maskEchoes(parts.flat().join(''), secrets);
        for (const secret of secrets) expect(masked).not.toContain(secret);
      }),
    );
  });

  it.each([
    ['as they are', (secret: string) => secret],
    ['URL-encoded', encodeURIComponent],
    ['URL-encoded twice', (secret: string) => encodeURIComponent(encodeURIComponent(secret))],
    ['in JSON', (secret: string) => JSON.stringify(secret).slice(1, -1)],
    ['in Markdown', (secret: string) => secret.replace(/[!#<>]/g, '\\$&')],
    ['in HTML', (secret: string) => secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;')],
    ['spaced out', (secret: string) => [...secret].join(' ')],
  ])('give the same mask at any length, %s', (_, write) => {
    fc.assert(
      fc.property(plainSecret, (secret) => {
        expect(maskEchoes(`( ${write(secret)} )`, [secret])).toBe(`( ${MASK} )`);
      }),
    );
  });

  it.each([
    ['4111111111111111', '4111 1111 1111 1111'],
    ['4111 1111 1111 1111', '4111111111111111'],
    ['4111 1111 1111 1111', '4111‑1111‑1111‑1111'],
    ['481516', '481\u00a0516'],
    ['k7qm-x2pd', 'K7QMX2PD'],
    ['correct horse', 'correct+horse'],
    ['correct horse', 'correct\n  horse'],
  ])('of %s are found as %s', (secret, shown) => {
    expect(maskEchoes(`You gave ${shown}.`, [secret])).toBe(`You gave ${MASK}.`);
  });

  it('that overlap share one mask', () => {
    expect(maskEchoes('<abcdefghij>', ['abcdefg', 'efghij'])).toBe(`<${MASK}>`);
    expect(maskEchoes('<abababab>', ['ababab'])).toBe(`<${MASK}>`);
  });

  it('are not looked for in short values, dots, or a word in another case', () => {
    const text = 'Password 12345 ••••••••';
    expect(maskEchoes(text, ['12345', '', '••••••••', 'password'])).toBe(text);
  });

  it('leave other text alone', () => {
    fc.assert(fc.property(anyText, (text) => maskEchoes(text, ['no such secret']) === text));
  });
});

describe('a URL', () => {
  it.each([
    'https://⟦ada:hunter2⟧@example.com/',
    'https://example.com/cb?code=⟦4/0AX4XfWh⟧&state=⟦af0ifjsldkj⟧&lang=en',
    'https://example.com/cb#access_token=⟦abc⟧&token_type=bearer&id_token=⟦def⟧',
    'https://example.com/#/verify?token=⟦abc⟧',
    'https://example.com/#/reset/⟦9f86d081884c7d659a2f⟧',
    'https://example.com/?resetPasswordToken=⟦x⟧&user%5Bpassword%5D=⟦y⟧&otp=⟦1234⟧&apiKey=⟦z⟧',
    'https://example.com/file?X-Amz-Signature=⟦0a1b⟧&X-Amz-Expires=60',
    'https://example.com/password/reset/⟦9f86d081884c7d659a2feaa0c55ad015⟧?lang=en',
    'https://example.com/reset/MQ/⟦c3k1x2-5d41402abc4b2a76b971⟧/',
    'https://example.com/invite/⟦550e8400-e29b-41d4-a716-446655440000⟧',
    'https://example.com/verify/⟦481516⟧',
    'https://example.com/cart;jsessionid=⟦1A530637289A03B0⟧',
    'https://example.com/x/⟦eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln⟧',
    'https://example.com/login?next=⟦%2Freset%3Ftoken%3Dabc⟧',
    'https://example.com/login?next=/reset?token=⟦abc⟧',
    'https://example.com/go?x=⟦Zk3Jq8LmP0aTz7Rw2VbN5cYh9XsD4eGu⟧',
    '/user/activate?code=⟦202612250800abcdef⟧',
  ])('loses what is marked in %s', (marked) => {
    expect(maskUrl(marked.replace(/[⟦⟧]/g, ''), [])).toBe(marked.replace(/⟦.*?⟧/g, MASK));
  });

  it.each([
    'https://example.com/search?q=reset+password+token&page=2',
    'https://example.com/ada/auth/commit/2fd4e1c67a2d28fced849ee1bb76e7391b93eb12',
    'https://example.com/ada/app/issues?state=open&sort_key=name&key=PROJ-1234&labels=1,2',
    'https://example.com/index.php?title=Special:UserLogin&oldid=123456&diff=123457',
    'https://example.com/pages/550e8400-e29b-41d4-a716-446655440000?id=9f86d081884c7d659a2f',
    'https://example.com/document/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit#heading=h.1',
    'https://example.com/watch?v=dQw4w9WgXcQ&t=42s',
    'https://example.com/shop?country_code=DE&code=US&zip_code=10115&pageToken=CAoQAA',
    'https://example.com/help/password/how-to-reset-your-password-in-2026#step-2',
    'https://example.com/order/confirmation/10023456',
    'https://example.com/user/login?redirect_to=%2Fada%2Fapp',
    'https://example.com/docs/auth/OAuth2Client.html',
    'https://example.com/@ada/posts?by=ada@example.com',
  ])('stays usable: %s', (url) => {
    expect(maskUrl(url, [])).toBe(url);
  });

  it('loses an echo under any name', () => {
    expect(maskUrl('/next?a=p%40ss+word', ['p@ss word'])).toBe(`/next?a=${MASK}`);
  });

  it('is the same when masked again, and keeps its origin', () => {
    const urls = fc.webUrl({ withQueryParameters: true, withFragments: true });
    fc.assert(
      fc.property(urls, fc.stringMatching(/^\w{1,40}$/), (url, token) => {
        const masked = maskUrl(`${url}#token=${token}`, []);
        expect(masked.endsWith(MASK) && masked.startsWith(url.split('/', 3).join('/'))).toBe(true);
        expect(maskUrl(masked, [])).toBe(masked);
      }),
    );
  });

  it('is masked without its scheme too', () => {
    expect(maskText('example.com:8080/cb?code=123456', [])).toBe(`example.com:8080/cb?code=${MASK}`);
  });

  it('is masked inside a text, which keeps its punctuation', () => {
    expect(maskText('See https://example.com/?token=abc. Or [this](/r?code=123456), "/a?otp=1".', [])).toBe(
      `See https://example.com/?token=${MASK}. Or [this](/r?code=${MASK}), "/a?otp=${MASK}".`,
    );
  });
});
