import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { canEcho } from './echoes';
import { MASK, maskEchoes, maskText, maskTraces, maskUrl } from './mask';
import { mayShow } from './masked-match';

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
  it('are always masked as whole words, whatever surrounds them', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(anyText, anySecret), { minLength: 1 }), (parts) => {
        const secrets = parts.map(([, secret]) => secret);
        const masked = maskEchoes(`|${parts.flat().join('|')}|`, secrets);
        for (const secret of secrets) expect(masked).not.toContain(`|${secret}|`);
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
    ['in CSV', (secret: string) => secret.replaceAll('"', '""')],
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
    ['4111 1111 1111 1111', '4111.1111.1111.1111'],
    ['378282246310005', '3782 / 822463 / 10005'],
    ['481516', '4&d2=8&d3=1&d4=5&d5=1&d6=6'],
    ['481516', '4&code%5B%5D=8&code%5B%5D=1&code%5B%5D=5&code%5B%5D=1&code%5B%5D=6'],
    ['481516', '481",\n  "second": "516'],
    ['481516', '4","8","1","5","1","6'],
    ['481516', '481\u00a0516'],
    ['k7qm-x2pd', 'K7QMX2PD'],
    ['correct horse', 'correct+horse'],
    ['correct horse', 'correct\n  horse'],
  ])('of %s are found as %s', (secret, shown) => {
    expect(maskEchoes(`You gave ${shown}.`, [secret])).toBe(`You gave ${MASK}.`);
  });

  it('that overlap share one mask', () => {
    expect(maskEchoes('<abc def ghi>', ['abc def', 'def ghi'])).toBe(`<${MASK}>`);
    expect(maskEchoes('<ab.ab.ab>', ['ab.ab'])).toBe(`<${MASK}>`);
  });

  it('are found under any mix of escapes, up to three deep', () => {
    const code = (character: string) => character.codePointAt(0) ?? 0;
    const named: Record<string, string> = { '&': '&amp;', '<': '&lt;', é: '&eacute;', '!': '&excl;', '@': '&commat;' };
    const escapes = [
      (character: string) => character,
      encodeURIComponent,
      (character: string) => `&#${String(code(character)).padStart(3, '0')};`,
      (character: string) => `&#x${code(character).toString(16)};`,
      (character: string) => named[character] ?? character,
      (character: string) => `\\u${code(character).toString(16).padStart(4, '0')}`,
    ];
    const layer = fc.array(fc.constantFrom(...escapes), { minLength: 1 });
    fc.assert(
      fc.property(plainSecret, fc.array(layer, { maxLength: 3 }), (secret, layers) => {
        const written = layers.reduce(
          (text, ways) =>
            text.replace(/[^a-z\d]/giu, (character) => ways[code(character) % ways.length]?.(character) ?? ''),
          secret,
        );
        expect(maskEchoes(`( ${written} )`, [secret])).toBe(`( ${MASK} )`);
      }),
    );
  });

  it.each([
    ['Grünwald-4471', 'Gr%FCnwald-4471'],
    ['5€ für mich', '5%80+f%FCr+mich'],
    ['Grünwald-中', 'Gr%FCnwald-%26%2320013%3B'],
    ['пароль7', '%EF%E0%F0%EE%EB%FC7'],
    ['パスワード1', '%83p%83X%83%8F%81%5B%83h1'],
    ['100%41&amp;x', '100%2541%26amp%3Bx'],
  ])('of %s are found in a URL as %s', (secret, written) => {
    expect(maskUrl(`/?a=${written}&b=1`, [secret])).toBe(`/?a=${MASK}&b=1`);
  });

  it.each([
    ['London', 'Londonderry, NewLondon'],
    ['100000', '1000000, 2100000, 0.100000, 100000.5, Phone 020 1000 0012, 020 100 000 12'],
    ['2031', '2031-01-02, 555-2031, 20.31'],
    ['737', 'e737, $1,737, 737,000 people'],
  ])('of %s are not found inside the longer words of %s', (secret, text) => {
    expect(maskEchoes(text, [secret])).toBe(text);
  });

  it.each([
    ['739184', '5,⟦739184⟧,2 ⟦739184⟧. code_⟦739184⟧ 验证码⟦739184⟧ a%20⟦739184⟧ \\n⟦739184⟧'],
    ['737', '4111111111111111,⟦737⟧,12/28'],
    ['4111111111111111', '⟦4111 1111 1111 1111⟧ 12/28'],
  ])('of %s are masked at the marked places in %s', (secret, marked) => {
    expect(maskEchoes(marked.replace(/[⟦⟧]/g, ''), [secret])).toBe(marked.replace(/⟦.*?⟧/g, MASK));
  });

  it('are not looked for in short values, dots, or a word in another case', () => {
    const text = 'Password 12 ••••••••';
    expect(maskEchoes(text, ['12', '', '••••••••', 'password'])).toBe(text);
  });

  it('leave other text alone', () => {
    fc.assert(fc.property(anyText, (text) => maskEchoes(text, ['no such secret']) === text));
  });
});

it.each([
  ['Strauß', 'STRAUSS'],
  ['Grünwald', 'grunwald'],
  ['Grünwald', 'GR%C3%9CNWALD'],
  ['Ada Byron', 'ada_BYRON'],
  ['Işık', 'IŞIK'],
  ['Ng', 'NG'],
])('maskTraces masks %s written as %s', (value, shown) => {
  expect(maskTraces(`Dear ${shown}, bring it`, [value])).toBe(`Dear ${MASK}, bring it`);
});

it.each([
  ['Download invoice', true],
  ['download the last invoice now', true],
  ['invoice now', true],
  ['Download', false],
  ['invoice', false],
  ['Loading orders', false],
])('the line "Download •••• now" may show "%s": %s', (wanted, expected) => {
  expect(mayShow(`Download ${MASK} now`, wanted)).toBe(expected);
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
  ])('is masked at the marked places in %s', (marked) => {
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

  it('has an echo masked under any parameter name', () => {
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
