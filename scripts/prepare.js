// Brings a checkout up to date. It is JavaScript because it runs before anything is installed or built.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const SERVER_SOURCES = [
  'apps/server',
  'libs',
  'migrations',
  'scripts',
  'test/bench',
  'test/conformance',
  'test/corpus',
  'test/faults',
  'test/fixtures',
];
const SETTINGS = ['package-lock.json', 'tsconfig.json', 'tsconfig.build.json'];

/** @type {(command: string, ...args: string[]) => void} */
function run(command, ...args) {
  // Progress goes to standard error, so that `--json` output stays clean.
  execFileSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2] });
}

/** @type {(path: string) => string[]} */
function stampsUnder(path) {
  if (statSync(path).isDirectory()) return readdirSync(path).flatMap((name) => stampsUnder(join(path, name)));
  // Neither tests nor generated types end up in a build.
  return /\.(spec|generated)\.ts$/.test(path) ? [] : [`${path} ${hash('sha1', readFileSync(path))}`];
}

/** @type {(paths: string[]) => string} */
const stateOf = (paths) => paths.flatMap((path) => stampsUnder(join(ROOT, path))).join('\n');

/**
 * Does a step unless its stamp shows that it was done for these very inputs.
 * @type {(stamp: string, inputs: string, title: string, step: () => void) => void}
 */
function refresh(stamp, inputs, title, step) {
  const [file, digest] = [join(ROOT, stamp), hash('sha256', inputs)];
  if (existsSync(file) && readFileSync(file, 'utf8') === digest) return;
  console.error(`${title}…`);
  step();
  writeFileSync(file, digest);
}

refresh('node_modules/.installed', readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), 'Installing packages', () =>
  run(
    'npm',
    'install',
    // Under `npm install --global` or `npm pack --dry-run`, those settings would be inherited.
    '--global=false',
    '--dry-run=false',
    `--prefix=${ROOT}`,
    '--no-save',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ),
);

refresh('dist/.server', stateOf([...SERVER_SOURCES, ...SETTINGS]), 'Building the server', () => {
  for (const folder of ['.server', ...SERVER_SOURCES])
    rmSync(join(ROOT, 'dist', folder), { recursive: true, force: true });
  run(process.execPath, 'node_modules/@nestjs/cli/bin/nest.js', 'build');
});

if (!process.argv.includes('--server-only')) {
  refresh('dist/.console', stateOf(['apps/console', ...SETTINGS]), 'Building the console', () =>
    run(process.execPath, 'node_modules/vite/bin/vite.js', 'build', 'apps/console', '--logLevel=error'),
  );
}

if (process.argv.includes('--with-client')) {
  refresh('dist/.client', stateOf([...SERVER_SOURCES, ...SETTINGS]), 'Building the client', () =>
    run(process.execPath, 'dist/scripts/build-client.js'),
  );
}
