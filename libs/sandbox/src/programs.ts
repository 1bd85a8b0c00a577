import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { chmodSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locate, PACKAGE_ROOT, prefixOf, provide, SetupError, type Installed, type Program } from '@remit/platform';

const SOURCE = join(PACKAGE_ROOT, 'templates/toolchain');

const atLeast =
  (leastMajor: number, leastMinor: number) =>
  (major: number, minor: number): boolean =>
    major === leastMajor ? minor >= leastMinor : major > leastMajor;

const packaged = (title: string, command: string, name: string): Program => ({
  title,
  command,
  folders: ['usr/bin'],
  debian: [name],
  conda: name,
});

const BUBBLEWRAP = { ...packaged('bubblewrap 0.8 or later', 'bwrap', 'bubblewrap'), accepts: atLeast(0, 8) };
const GIT = { ...packaged('git 2.38 or later', 'git', 'git'), accepts: atLeast(2, 38) };
const LITESTREAM = {
  ...packaged('Litestream', 'litestream', 'litestream'),
  debian: [],
  versionArgument: 'version',
  accepts: atLeast(0, 5),
};

/** All that sandboxes and apps run on. */
export interface Programs {
  readonly bubblewrap: Installed;
  readonly git: Installed;
  readonly litestream: Installed | undefined;
  /** The installed copy of templates/toolchain. */
  readonly toolchain: string;
}

/** Named after its sources, so that an upgrade installs beside what a running server uses. */
function toolchainFolder(): string {
  const files = ['package-lock.json', ...readdirSync(join(SOURCE, 'src')).map((file) => `src/${file}`)];
  const digest = hash('sha256', files.map((file) => readFileSync(join(SOURCE, file), 'utf8')).join('\0'));
  return join(prefixOf(GIT), '../..', `toolchain-${digest.slice(0, 12)}`);
}

/** Without install scripts, these commands would start through a launcher, or not at all. */
function linkNativeCommands(folder: string): void {
  const bun = `@oven/bun-linux-${process.arch === 'arm64' ? 'aarch64' : process.arch}/bin/bun`;
  const commands = {
    bun,
    bunx: bun,
    node: bun,
    biome: `@biomejs/cli-linux-${process.arch}/biome`,
    tsc: `@typescript/typescript-linux-${process.arch}/lib/tsc`,
    workerd: `@cloudflare/workerd-linux-${process.arch === 'x64' ? '64' : process.arch}/bin/workerd`,
  };
  for (const [command, target] of Object.entries(commands)) {
    rmSync(join(folder, 'node_modules/.bin', command), { force: true });
    symlinkSync(`../${target}`, join(folder, 'node_modules/.bin', command));
  }
}

function installToolchain(folder: string): void {
  console.error('Installing the toolchain for apps.');
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  const run = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { cwd: draft, stdio: ['ignore', 2, 2] });
  try {
    cpSync(SOURCE, draft, { recursive: true });
    run('npm', 'ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error');
    linkNativeCommands(draft);
    run(join(draft, 'node_modules/.bin/bun'), 'build', 'src/control.ts', '--outfile=src/control.js');
    run('chmod', '-R', 'a+rX', 'src');
    chmodSync(draft, 0o755);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

export function locatePrograms(): Programs | undefined {
  const [bubblewrap, git, toolchain] = [locate(BUBBLEWRAP), locate(GIT), toolchainFolder()];
  if (!bubblewrap || !git || !existsSync(toolchain)) return undefined;
  return { bubblewrap, git, litestream: locate(LITESTREAM), toolchain };
}

/** Installs what is missing. It blocks for as long as that takes, so a server does it in another process. */
export function provideAppPrograms(): void {
  if (process.platform !== 'linux') throw new SetupError('Apps need Linux, where bubblewrap confines them.');
  // Sandboxes run as another user, who has to read all this.
  process.umask(0o022);
  for (const program of [BUBBLEWRAP, GIT]) provide(program);
  try {
    provide(LITESTREAM);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error('Without Litestream, the database of an app can be restored only to an automatic backup.');
  }
  if (!existsSync(toolchainFolder())) installToolchain(toolchainFolder());
}
