// Builds the unpacked extension in dist/: static/ as it is, and one bundle for each *.entry.ts(x).
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const ENTRY = /\.entry\.tsx?$/;
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

rmSync('dist', { recursive: true, force: true });
cpSync('static', 'dist', { recursive: true });

const manifest = { ...readJson('static/manifest.json'), version: readJson('package.json').version };
writeFileSync('dist/manifest.json', JSON.stringify(manifest, null, 2));

await build({
  entryPoints: readdirSync('src', { recursive: true })
    .filter((path) => ENTRY.test(path))
    .map((path) => ({ in: join('src', path), out: basename(path).replace(ENTRY, '') })),
  outdir: 'dist',
  bundle: true,
  target: `chrome${manifest.minimum_chrome_version}`,
  logLevel: 'warning',
});
