// Builds the unpacked extension in dist/: static/ as it is, the worker, and one bundle for each *.entry.ts(x).
// target/store/ gets the same without the key, which the Chrome Web Store refuses.
// target/phone/ gets the phone's page, which the relay serves.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

const ENTRY = /\.entry\.tsx?$/;
const writeManifest = (folder, fields) => writeFileSync(join(folder, 'manifest.json'), JSON.stringify(fields, null, 2));

// Maven never removes a resource that it once copied.
for (const folder of ['dist', 'target/classes', 'target/store', 'target/phone'])
  rmSync(folder, { recursive: true, force: true });
cpSync('static', 'dist', { recursive: true, filter: (path) => !basename(path).startsWith('.') });

// Chrome takes only numbers, so a suffix such as -SNAPSHOT is left off.
const [, version] = readFileSync('../pom.xml', 'utf8').match(/<version>(\d+(?:\.\d+)*)/);
const manifest = { ...JSON.parse(readFileSync('static/manifest.json', 'utf8')), version };
writeManifest('dist', manifest);

// The engine is sent to each new document and compiled there, while an agent waits. css-select gets an adapter
// of ours, so its default one, which would be a quarter of the bundle, is left out. So is the table of HTML entities.
const LEAN = {
  minify: true,
  alias: { domutils: './scripts/nothing.mjs', 'entities/decode': './src/page/secrets/entities.ts' },
};

const bundle = (path, out = basename(path).replace(ENTRY, '')) =>
  build({
    entryPoints: [{ in: join('src', path), out }],
    outdir: 'dist',
    bundle: true,
    metafile: true,
    target: `chrome${manifest.minimum_chrome_version}`,
    logLevel: 'warning',
    ...(basename(path) === 'engine.entry.ts' && LEAN),
    // PDF.js comes minified, and looks for its own address only to load what reading text does not need.
    ...(basename(path) === 'pdf-reader.entry.ts' && { minify: true, logOverride: { 'empty-import-meta': 'silent' } }),
  });

const entries = readdirSync('src', { recursive: true }).filter((path) => ENTRY.test(path) && !path.startsWith('phone'));
const bundles = await Promise.all([bundle('worker/main.ts', 'worker'), ...entries.map((path) => bundle(path))]);
const phone = await build({
  entryPoints: ['src/phone/phone.entry.tsx', 'src/phone/phone.css'].map((path) => ({ in: path, out: 'phone' })),
  outdir: 'target/phone',
  bundle: true,
  metafile: true,
  minify: true,
  format: 'esm',
  target: ['safari16.4', 'chrome111'],
  logLevel: 'warning',
});
const inputs = new Set([...bundles, phone].flatMap(({ metafile }) => Object.keys(metafile.inputs)));
cpSync('../LICENSE', 'dist/LICENSE');
writeFileSync('dist/THIRD-PARTY.txt', noticesFor([...inputs]));

cpSync('dist', 'target/store', { recursive: true });
writeManifest('target/store', { ...manifest, key: undefined });
