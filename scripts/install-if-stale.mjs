// Runs `npm ci` in the current folder, unless node_modules already matches the lock file.
import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';

const lock = 'package-lock.json';
const installed = 'node_modules/.installed-lock.json';

if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(lock))) {
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
  copyFileSync(lock, installed);
}
