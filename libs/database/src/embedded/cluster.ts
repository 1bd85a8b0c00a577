import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRoot, provide, SetupError, type Installed } from '@remit/platform';
import { postgresProgram } from './postgres-program.js';

export const SUPERUSER = 'remit';

const POLL_MS = 10;

/**
 * A folder is handed to PostgreSQL as an open descriptor. That works where its user could not walk the path (a data
 * directory under /root), and keeps the socket's name within the 107 bytes allowed.
 */
export const pathOfDescriptor = (descriptor: number): string => `/proc/self/fd/${descriptor}`;
const INHERITED = pathOfDescriptor(3);

const SETTINGS = ['listen_addresses=', `unix_socket_directories=${INHERITED}`, 'port=5432', 'max_wal_size=2GB'];

/** PostgreSQL refuses to run as root, so root runs it as its own user, or else as nobody. */
function unprivilegedUser(): { uid: number; gid: number } {
  const name = /^postgres:/m.test(readFileSync('/etc/passwd', 'utf8')) ? 'postgres' : 'nobody';
  const id = (flag: string): number => Number(execFileSync('id', [flag, name], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** A PostgreSQL cluster in a folder. It listens only on a socket inside that folder, so it needs no password. */
export class Cluster {
  readonly folder: string;
  private readonly logFile: string;
  private readonly files: string;

  constructor(dataDir: string) {
    this.folder = join(dataDir, 'postgres');
    this.files = join(this.folder, 'data');
    this.logFile = join(dataDir, 'postgres.log');
    if (!mkdirSync(this.folder, { recursive: true, mode: 0o700 }) || !isRoot()) return;
    const { uid, gid } = unprivilegedUser();
    chownSync(this.folder, uid, gid);
  }

  /** The server's process id and state, if it runs. A pid file alone proves nothing after a crash or a reboot. */
  private postmaster(): { pid: number; ready: boolean } | undefined {
    try {
      const lines = readFileSync(join(this.files, 'postmaster.pid'), 'utf8').split('\n');
      const pid = Number(lines[0]);
      const ours = this.isOurs(pid);
      return ours ? { pid, ready: lines[7]?.trim() === 'ready' } : undefined;
    } catch {
      return undefined;
    }
  }

  private isOurs(pid: number): boolean {
    try {
      return readlinkSync(`/proc/${pid}/cwd`) === realpathSync(this.files);
    } catch {
      // Root in a container may not look into another user's process. A dead one has an empty command line.
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(`${INHERITED}/data`);
    }
  }

  get pid(): number | undefined {
    return this.postmaster()?.pid;
  }

  get ready(): boolean {
    return this.postmaster()?.ready ?? false;
  }

  /** Starts the server, or adopts one that outlived its Remit, and returns once it takes connections. */
  async start(): Promise<void> {
    const child = this.postmaster() ? undefined : await this.launch();
    while (!this.ready) {
      if (child && (child.exitCode !== null || child.signalCode !== null)) throw this.failure('did not start');
      if (!child && !this.postmaster()) return this.start();
      await sleep(POLL_MS);
    }
  }

  async stop(): Promise<void> {
    const running = this.postmaster();
    if (running) process.kill(running.pid, 'SIGINT');
    while (this.postmaster()) await sleep(POLL_MS);
  }

  private async launch(): Promise<ChildProcess> {
    const versionFile = join(this.files, 'PG_VERSION');
    const major = existsSync(versionFile) ? Number(readFileSync(versionFile, 'utf8')) : undefined;
    const postgres = provide(postgresProgram(major));
    if (major === undefined) await this.create(postgres);
    for (const lock of ['data/postmaster.pid', '.s.PGSQL.5432.lock']) rmSync(join(this.folder, lock), { force: true });
    const child = this.run(postgres, ['-D', `${INHERITED}/data`, ...SETTINGS.flatMap((setting) => ['-c', setting])]);
    await once(child, 'spawn');
    return child;
  }

  /** The cluster gets its name only once it is whole, so a start that is killed halfway leaves nothing in the way. */
  private async create(postgres: Installed): Promise<void> {
    const draft = `draft-${process.pid}`;
    const initdb = { ...postgres, path: join(dirname(postgres.path), 'initdb') };
    const child = this.run(initdb, [`${INHERITED}/${draft}`, '-U', SUPERUSER, '-Atrust', '-EUTF8', '--locale=C.UTF-8']);
    await once(child, 'exit');
    if (child.exitCode !== 0) throw this.failure('could not make its data directory');
    renameSync(join(this.folder, draft), this.files);
  }

  private run({ path, env }: Installed, args: string[]): ChildProcess {
    const [folder, log] = [openSync(this.folder, 'r'), openSync(this.logFile, 'a', 0o600)];
    const { uid, gid } = statSync(this.folder);
    try {
      // Detached, so that Ctrl-C reaches Remit alone, which then stops things in order.
      return spawn(path, args, { cwd: '/', env, uid, gid, detached: true, stdio: ['ignore', log, log, folder] });
    } finally {
      closeSync(folder);
      closeSync(log);
    }
  }

  private failure(what: string): SetupError {
    const lastLines = readFileSync(this.logFile, 'utf8').trimEnd().split('\n').slice(-5).join('\n');
    return new SetupError(`PostgreSQL ${what}. The end of ${this.logFile}:\n${lastLines}`);
  }
}
