import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licences of the packages that these bundled files come from. */
export function noticesFor(files) {
  const folders = new Set(
    files.flatMap((file) => file.match(/^node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  return [...folders].sort().map(noticeOf).join('\n\n');
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  // A package that bundles another keeps that one's licence in a folder.
  const texts = readdirSync(folder, { recursive: true }).filter((file) =>
    /^(dist.licenses.)?(licen[cs]e|notice)[^/\\]*$/i.test(file),
  );
  return [`== ${name} ${version} (${license}) ==`, ...texts.map(read), ''].join('\n');
}
