import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '../setup-error.js';
import { isRoot, locate, pathFolders, prefixOf, type Installed, type Program } from './program.js';

const onPath = (command: string): boolean => pathFolders().some((folder) => existsSync(join(folder, command)));

const debianHas = ({ debian }: Program): boolean => debian.length > 0 && onPath('apt-get');

function run(command: string, ...args: string[]): void {
  // Progress goes to standard error, so that `--json` output stays clean.
  execFileSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

function fromConda(program: Program): void {
  if (program.conda === undefined || !onPath('micromamba')) return;
  const prefix = prefixOf(program);
  run('micromamba', 'create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', program.conda);
}

function fromDebian(program: Program): void {
  if (!isRoot() || program.startsService || !debianHas(program)) return;
  run('apt-get', 'update', '-qq');
  run('apt-get', 'install', '-qqy', '--no-install-recommends', ...program.debian);
}

/** Unpacks Debian's packages, with the dependencies that the machine lacks, into a folder. Needs no root. */
function unpackedFromDebian(program: Program): void {
  if (!debianHas(program)) return;
  const prefix = prefixOf(program);
  mkdirSync(dirname(prefix), { recursive: true });
  const work = mkdtempSync(`${prefix}-`);
  try {
    for (const folder of ['lists/partial', 'archives/partial']) mkdirSync(join(work, folder), { recursive: true });
    const apt = ['-qq', `-oDir::State::Lists=${work}/lists`, `-oDir::Cache=${work}`, '-oDebug::NoLocking=1'];
    run('apt-get', ...apt, 'update');
    run('apt-get', ...apt, 'install', '--download-only', '--reinstall', '--no-install-recommends', ...program.debian);
    for (const name of readdirSync(join(work, 'archives')).filter((file) => file.endsWith('.deb'))) {
      run('dpkg-deb', '--extract', join(work, 'archives', name), join(work, 'root'));
    }
    rmSync(prefix, { recursive: true, force: true });
    renameSync(join(work, 'root'), prefix);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** Finds a program, installing it from conda-forge's or Debian's packages if it is missing. */
export function provide(program: Program): Installed {
  let found = locate(program);
  if (!found) console.error(`Installing ${program.title}, which this machine lacks.`);
  for (const install of [fromConda, fromDebian, unpackedFromDebian]) {
    if (found) break;
    try {
      install(program);
      found = locate(program);
    } catch (error) {
      console.error(String(error));
    }
  }
  if (found) return found;
  const command =
    debianHas(program) || program.conda === undefined
      ? `sudo apt-get install ${program.debian.join(' ')}`
      : `micromamba create -p ${prefixOf(program)} -c conda-forge ${program.conda}`;
  throw new SetupError(
    `${program.title} is missing and could not be installed. Run this, then try again:\n  ${command}`,
  );
}
