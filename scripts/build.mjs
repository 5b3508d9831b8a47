// scripts/build for Windows, which has no bash: builds the jar and the extension if a source is newer.
// Prints nothing on standard output, which belongs to the command that runs next.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const stamp = 'relay/target/built';
const products = [stamp, 'relay/target/baton.jar', 'extension/dist/manifest.json'];
const sources = readFileSync('scripts/sources.txt', 'utf8').trim().split(/\s+/);

function changedSince(time, path) {
  const file = statSync(path);
  if (file.mtimeMs > time) return true;
  return file.isDirectory() && readdirSync(path).some((name) => changedSince(time, join(path, name)));
}

if (!products.every(existsSync) || sources.some((path) => changedSince(statSync(stamp).mtimeMs, path))) {
  console.error('Building Baton...');
  mkdirSync('relay/target', { recursive: true });
  // The stamp is older than the build, so that a file saved meanwhile counts as stale.
  writeFileSync(`${stamp}.next`, '');
  // Maven is a batch file on Windows, which only a shell can start.
  const maven = spawnSync('mvn -B -q package -pl relay -am -Dmaven.test.skip -DskipTests', { shell: true });
  if (maven.status !== 0) {
    console.error(`${maven.stdout}${maven.stderr}`);
    console.error('The build failed. It needs a JDK 17 or later, Maven, and Node.js 20.19 or later on the PATH.');
    console.error('Windows cannot replace the jar while a relay runs from it.');
    process.exit(1);
  }
  renameSync(`${stamp}.next`, stamp);
}
