// Measures the shipped detector of secret fields, in Chromium, on a file of labelled forms.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';

const USAGE = `Usage: npm run evaluate -- FORMS.jsonl [--half 1|2] [--seed N] [--misses]
Each line is {"name", "html"}, and data-manual-scoring in the HTML holds a field's true kind.
CHROMIUM names the browser, if it is not "chromium".`;

const KINDS = [
  ['password', /^password/],
  ['card number', /^cardNumber/],
  ['security code', /^cardSecurityCode/],
  ['one-time code', /^totp/],
  ['ordinary', /^(?!unknown)/],
  // The data set gives these no kind. Some are e-mailed codes and security answers, which are rightly masked.
  ['unknown', /^/],
];

/** Expected value classes: text typed in these fields should be `ordinary`, but never text typed in a secret field. */
const CLASSED = [
  ['user name', /^username/],
  ['e-mail', /^emailAddress/],
  ['name', /^(first|middle|last|full)Name/],
  ['address', /^address/],
  ['all four', /^(username|emailAddress|(first|middle|last|full)Name|address)/],
  ['phone', /^phone/],
  ['any secret', /^(password|cardNumber|cardSecurityCode|totp)/],
];

function readForms(path) {
  const lines = readFileSync(path, 'utf8').trimStart().split('\n');
  return lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    try {
      const { name, html } = JSON.parse(line);
      if (typeof name !== 'string' || typeof html !== 'string') throw new Error('"name" and "html" must be strings');
      return [{ name, html }];
    } catch (error) {
      throw new Error(`${path}, line ${index + 1}: ${error.message}`);
    }
  });
}

function halfOf(form, seed) {
  return String((createHash('sha256').update(`${seed}:${form.name}`).digest()[0] % 2) + 1);
}

/** Runs in the browser. Loads each form in its own document, and removes the expected answers before detection. */
function judge(forms, detector) {
  const results = forms.map(({ name, html }) => {
    const frame = document.body.appendChild(
      Object.assign(document.createElement('iframe'), { width: 1280, height: 800 }),
    );
    const page = frame.contentDocument;
    page.body.innerHTML = html;
    const truths = [...page.querySelectorAll('[data-manual-scoring]')].map((field) => [
      field,
      field.dataset.manualScoring,
    ]);
    for (const element of page.querySelectorAll('*')) {
      for (const key of element.getAttributeNames()) if (key.startsWith('data-manual-')) element.removeAttribute(key);
    }
    page.head.append(Object.assign(page.createElement('script'), { nonce: 'evaluation', textContent: detector }));
    const { isSecretField, isOrdinary, cluesOf, wallOf } = frame.contentWindow.detector;
    const fields = truths.map(([field, truth]) => ({
      truth,
      isMasked: isSecretField(field),
      isOrdinary: !isSecretField(field) && isOrdinary(cluesOf(field)),
      tag: `[${cluesOf(field).labels}] ${field.cloneNode().outerHTML}`,
    }));
    const wall = wallOf() ?? 'none';
    frame.remove();
    return { name, fields, wall };
  });
  document.documentElement.textContent = `results:${encodeURIComponent(JSON.stringify(results))}:`;
}

function judgeInChromium(forms) {
  const contents = `export { isSecretField } from './secrets/fields'; export { isOrdinary } from './secrets/ordinary';
    export { cluesOf } from './secrets/clues'; export { wallOf } from './walls/wall';`;
  const resolveDir = join(import.meta.dirname, '../src/page');
  const [bundle] = buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    globalName: 'detector',
    write: false,
  }).outputFiles;
  const folder = mkdtempSync(join(tmpdir(), 'baton-evaluation-'));
  try {
    const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-evaluation'`;
    writeFileSync(join(folder, 'judge.js'), `(${judge})(${JSON.stringify(forms)}, ${JSON.stringify(bundle.text)})`);
    writeFileSync(
      join(folder, 'index.html'),
      `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
       <body><script nonce="evaluation" src="judge.js"></script>`,
    );
    const flags = [
      '--headless',
      '--dump-dom',
      `--user-data-dir=${folder}/profile`,
      '--host-resolver-rules=MAP * ~NOTFOUND',
    ];
    if (process.getuid?.() === 0) flags.push('--no-sandbox');
    const output = execFileSync(
      process.env.CHROMIUM ?? 'chromium',
      [...flags, pathToFileURL(join(folder, 'index.html')).href],
      {
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
        stdio: ['ignore', 'pipe', 'ignore'],
        timeout: 300_000,
      },
    );
    const results = /results:([^:]*):/.exec(output)?.[1];
    if (!results) throw new Error('The detector did not finish in the browser.');
    return JSON.parse(decodeURIComponent(results));
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

function print(results, showMisses) {
  const fields = results.flatMap(({ name, fields }) => fields.map((field) => ({ ...field, name })));
  console.log(`${results.length} forms, ${fields.length} labelled fields`);
  for (const kinds of [...KINDS.map(([kind]) => [kind]), ['ordinary', 'unknown']]) {
    const all = fields.filter((field) => kinds.includes(kindOf(field)));
    printShare(kinds.join(' + '), all, 'masked', (field) => field.isMasked);
  }
  for (const [kind, truth] of CLASSED) {
    const all = fields.filter((field) => truth.test(field.truth));
    printShare(kind, all, 'classed ordinary', (field) => field.isOrdinary);
  }
  if (!showMisses) return;
  for (const field of fields.filter(
    (field) => !field.isMasked && field.isOrdinary !== (kindOf(field) === 'ordinary'),
  )) {
    console.log(
      `\nClassed ${field.isOrdinary ? 'ordinary' : 'private'}: ${field.truth} in ${field.name}\n  ${field.tag.slice(0, 400)}`,
    );
  }
  for (const field of fields.filter((field) => field.isMasked === /ordinary|unknown/.test(kindOf(field)))) {
    console.log(
      `\n${field.isMasked ? 'Masked' : 'Missed'} ${field.truth} in ${field.name}\n  ${field.tag.slice(0, 400)}`,
    );
  }
}

function printShare(kind, all, what, counts) {
  const count = all.filter(counts).length;
  const share = all.length === 0 ? 'no fields' : `${((100 * count) / all.length).toFixed(1)}%`;
  console.log(`${kind.padEnd(18)} ${String(count).padStart(4)} of ${String(all.length).padStart(4)} ${what}  ${share}`);
}

function kindOf(field) {
  return KINDS.find(([, truth]) => truth.test(field.truth))?.[0];
}

try {
  const options = { half: { type: 'string' }, seed: { type: 'string', default: '1' }, misses: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length !== 1 || ![undefined, '1', '2'].includes(values.half)) throw new Error(USAGE);
  // npm runs scripts in the package's folder. INIT_CWD is the folder in which the user ran npm.
  const path = resolve(process.env.INIT_CWD ?? '.', positionals[0]);
  if (!existsSync(path)) throw new Error(`There is no file at ${path}.`);
  const forms = readForms(path).filter((form) => !values.half || halfOf(form, values.seed) === values.half);
  if (forms.length === 0) throw new Error(`${path} holds no forms.`);
  print(judgeInChromium(forms), values.misses);
} catch (error) {
  console.error(error.code === 'ENOENT' ? `Chromium was not found.\n${USAGE}` : error.message);
  process.exitCode = 1;
}
