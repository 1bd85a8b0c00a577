import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { isRoot } from '@remit/platform';
import { NOBODY } from './files.js';
import type { Programs } from './programs.js';

const MEGABYTE = 2 ** 20;
const THREADS = 512;
const TEMPORARY_MB = 256;
const [INFO_FD, GATE_FD] = [3, 4];

export interface Mount {
  readonly from: string;
  readonly to: string;
  readonly writable?: boolean;
}

export interface Confinement {
  readonly command: readonly string[];
  /** All that it sees, besides the system's programs and the toolchain. */
  readonly mounts: readonly Mount[];
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** The largest file that it may write. */
  readonly fileMb?: number;
}

const SYSTEM = ['/usr', '/bin', '/lib', '/lib64', '/etc/alternatives'].flatMap((path) => ['--ro-bind-try', path, path]);
const ENV = {
  PATH: '/node_modules/.bin:/usr/bin:/bin',
  HOME: '/tmp',
  LANG: 'C.UTF-8',
  NO_COLOR: '1',
  DO_NOT_TRACK: '1',
};

// Root mounts as itself, since nobody else may enter the data directory, and then becomes nobody for good.
const AS_ROOT = {
  options: ['--userns-block-fd', `${GATE_FD}`, '--cap-drop', 'ALL'].concat(
    ['CAP_SETUID', 'CAP_SETGID', 'CAP_SETPCAP'].flatMap((capability) => ['--cap-add', capability]),
  ),
  prefix: `setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups --inh-caps=-all --bounding-set=-all`.split(' '),
};
const AS_USER = { options: ['--disable-userns'], prefix: [] };

function argumentsFor(
  { toolchain }: Programs,
  { command, mounts, cwd = '/', env, fileMb = 512 }: Confinement,
): string[] {
  const { options, prefix } = isRoot() ? AS_ROOT : AS_USER;
  const shared: Mount[] = [
    { from: join(toolchain, 'node_modules'), to: '/node_modules' },
    { from: join(toolchain, 'src'), to: '/remit' },
  ];
  return [
    ...['--unshare-all', '--unshare-user', '--die-with-parent', '--new-session', '--info-fd', `${INFO_FD}`],
    ...[...options, '--hostname', 'sandbox', '--perms', '0755', '--dir', '/etc', ...SYSTEM],
    ...['--proc', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
    ...['--perms', '1777', '--size', `${TEMPORARY_MB * MEGABYTE}`, '--tmpfs', '/tmp'],
    ...mounts.flatMap(({ to }) => ['--perms', '0755', '--dir', dirname(to)]),
    ...[...shared, ...mounts].flatMap(({ from, to, writable }) => [writable ? '--bind' : '--ro-bind', from, to]),
    ...['--remount-ro', '/', '--chdir', cwd, '--clearenv'],
    ...Object.entries({ ...ENV, ...env }).flatMap((variable) => ['--setenv', ...variable]),
    ...['--', ...prefix, 'prlimit', `--nproc=${THREADS}`, `--fsize=${fileMb * MEGABYTE}`, '--core=0', '--', ...command],
  ];
}

/** The one way in which tenants' code runs: in bubblewrap, unprivileged, with no network. It ends when Remit does. */
export class Confined {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** The exit code, once every process in it has ended and its output is read. */
  readonly exited: Promise<number>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly admitted: Promise<void>;
  /** Its first process, whose end takes all the others along. */
  private init: number | undefined;

  constructor(programs: Programs, confinement: Confinement) {
    const { path, env } = programs.bubblewrap;
    // Detached, so that Ctrl-C reaches Remit alone, which then stops things in order.
    const stdio = Array<'pipe'>(isRoot() ? GATE_FD + 1 : GATE_FD).fill('pipe');
    this.child = spawn(path, argumentsFor(programs, confinement), { env, stdio, cwd: '/', detached: true });
    ({ stdin: this.stdin, stdout: this.stdout, stderr: this.stderr } = this.child);
    for (const stream of this.child.stdio) stream?.on('error', () => undefined);
    this.exited = new Promise((resolve) => {
      this.child.on('error', () => resolve(127)).on('close', (code) => resolve(code ?? 137));
    });
    this.child.on('exit', () => (this.init = undefined));
    this.admitted = this.admit().catch(() => void this.child.stdio[GATE_FD]?.destroy());
  }

  async kill(): Promise<void> {
    await this.admitted;
    try {
      if (this.init !== undefined) process.kill(this.init, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
    await this.exited;
  }

  /** What its processes hold between them, leaving out the programs' own code, which all sandboxes share. */
  memoryMb(): number {
    if (this.init === undefined) return 0;
    const proc = `/proc/${this.init}/root/proc`;
    const unlessGone = <Value>(read: () => Value[]): Value[] => {
      try {
        return read();
      } catch {
        return [];
      }
    };
    // Until its mounts are made, that path shows the host's processes.
    if (unlessGone(() => readdirSync(`${proc}/../remit`)).length === 0) return 0;
    const kilobytes = unlessGone(() => readdirSync(proc))
      .filter((name) => /^\d+$/.test(name))
      .flatMap((pid) =>
        unlessGone(() => [...readFileSync(`${proc}/${pid}/status`, 'utf8').matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm)]),
      );
    return kilobytes.reduce((sum, [, size]) => sum + Number(size), 0) / 1024;
  }

  private async admit(): Promise<void> {
    const [info, gate] = [this.child.stdio[INFO_FD], this.child.stdio[GATE_FD]];
    if (!(info instanceof Readable)) return;
    const { 'child-pid': init } = (await json(info)) as { 'child-pid': number };
    if (this.child.exitCode === null) this.init = init;
    if (!(gate instanceof Writable)) return;
    for (const map of ['uid_map', 'gid_map']) writeFileSync(`/proc/${init}/${map}`, `0 0 1\n1 1 ${NOBODY}\n`);
    gate.write('go', () => gate.destroy());
  }
}
