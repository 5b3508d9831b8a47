// Bundles each page in pages/ with its libraries, for the test sites to serve at /widgets/NAME.html.
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { build } from 'esbuild';

const outdir = '../../target/sites/widgets';
const stamp = join(outdir, 'built');
const pages = readdirSync('pages').map((file) => join('pages', file));
const sources = [...pages, 'mount.jsx', 'source.js', 'build.mjs', 'package-lock.json'];

if (!existsSync(stamp) || sources.some((source) => statSync(source).mtimeMs > statSync(stamp).mtimeMs)) {
  await build({
    entryPoints: pages,
    outdir,
    bundle: true,
    minify: true,
    jsx: 'automatic',
    loader: { '.ttf': 'dataurl' },
    alias: { vue: 'vue/dist/vue.esm-browser.prod.js' },
    logLevel: 'error',
  });
  for (const { name } of pages.map(parse)) {
    const styles = existsSync(join(outdir, `${name}.css`)) ? `<link rel="stylesheet" href="${name}.css">` : '';
    const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>${name}</title>${styles}
<script src="/record.js"></script>
<main style="max-width: 40rem; margin: 1rem auto; font-family: sans-serif"></main>
<script src="${name}.js"></script>`;
    writeFileSync(join(outdir, `${name}.html`), html);
  }
  writeFileSync(stamp, '');
}
