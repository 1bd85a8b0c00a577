import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** A program that Remit needs and npm does not bring. */
export interface Program {
  readonly title: string;
  readonly command: string;
  /** Folders outside PATH in which Debian puts it, relative to the root. `*` stands for a version. */
  readonly folders: readonly string[];
  readonly debian: readonly string[];
  /** True if installing the Debian package would also start a system service. */
  readonly startsService?: boolean;
  readonly conda?: string;
  /** What makes it print its version, if `--version` does not. */
  readonly versionArgument?: string;
  /** Whether a version will do, if not every one does. */
  readonly accepts?: (major: number, minor: number) => boolean;
}

export interface Installed {
  readonly path: string;
  /** What it needs in its environment to find its libraries. */
  readonly env: Readonly<Record<string, string>>;
}

export const isRoot = (): boolean => process.getuid?.() === 0;

/** Where Remit keeps its copies of a program. Root's are outside its home, so that an unprivileged user can run them. */
const homeOf = ({ command }: Program): string =>
  join(isRoot() ? '/opt/remit' : join(homedir(), '.cache/remit'), command);

/** Where this version of the program is installed, beside any other that is still needed. */
export const prefixOf = (program: Program): string =>
  join(homeOf(program), program.conda?.replace(/\W+/g, '-') ?? 'debian');

const subfolders = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

function expand(root: string, pattern: string): string[] {
  const [before = '', after] = pattern.split('*');
  if (after === undefined) return [join(root, pattern)];
  const newestFirst = subfolders(join(root, before)).sort((a, b) => Number(b) - Number(a));
  return newestFirst.map((version) => join(root, before, version, after));
}

function unpackedEnv(prefix: string): Record<string, string> {
  const libraries = ['usr/lib', 'lib'].flatMap((lib) =>
    subfolders(join(prefix, lib))
      .filter((name) => name.endsWith('-linux-gnu'))
      .flatMap((name) => [join(prefix, lib, name), join(prefix, lib, name, 'pulseaudio')]),
  );
  const fonts = join(prefix, 'etc/fonts');
  return {
    LD_LIBRARY_PATH: libraries.join(delimiter),
    ...(existsSync(fonts) && { FONTCONFIG_PATH: fonts, XDG_DATA_HOME: join(prefix, 'usr/share') }),
  };
}

export const pathFolders = (): string[] => process.env.PATH?.split(delimiter).filter(Boolean) ?? [];

/** The version that a copy reports, or nothing if it does not run, as a left-over wrapper script does not. */
function versionOf({ path, env }: Installed, argument = '--version'): [number, number] | undefined {
  const { status, stdout } = spawnSync(path, [argument], { encoding: 'utf8', env: { ...process.env, ...env } });
  if (status !== 0) return undefined;
  const [, major, minor = 0] = /(\d+)(?:\.(\d+))?/.exec(stdout) ?? [];
  return [Number(major), Number(minor)];
}

/** The first usable copy: on PATH, where Debian puts it, or where Remit did. */
export function locate(program: Program): Installed | undefined {
  const prefixes = subfolders(homeOf(program)).map((name) => join(homeOf(program), name));
  const under = (root: string): string[] => program.folders.flatMap((pattern) => expand(root, pattern));
  return [
    ...[...pathFolders(), ...under('/'), ...prefixes.map((prefix) => join(prefix, 'bin'))].map((folder) => ({
      folder,
      env: {},
    })),
    ...prefixes.flatMap((prefix) => under(prefix).map((folder) => ({ folder, env: unpackedEnv(prefix) }))),
  ]
    .filter(({ folder }) => existsSync(join(folder, program.command)))
    .map(({ folder, env }) => ({ path: realpathSync(join(folder, program.command)), env }))
    .find((found) => {
      const version = versionOf(found, program.versionArgument);
      return version !== undefined && (program.accepts?.(...version) ?? true);
    });
}
