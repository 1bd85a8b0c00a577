import { existsSync, lstatSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { openWayOut, registryProxy, SANDBOX_REGISTRY } from '@remit/egress';
import type { Bundle } from '@remit/hosting';
import { Refusal } from '@remit/kernel';
import { Checkout, handOver, remove, runConfined, sharedFolder } from '@remit/sandbox';
import type { Edits, Finished, Job, Mount, Programs, Repository } from '@remit/sandbox';
import { readMigrations } from '../release/migrations.js';

const MANIFESTS = ['package.json', 'bun.lock'];
const INSTALL = 'bun install --ignore-scripts';
const LAST_LINES = 40;

type Limits = Pick<Job, 'seconds' | 'signal'>;

export const failed = (what: string, { output }: Finished): Refusal =>
  new Refusal('build_failed', `${what} failed:\n${output.trim().split('\n').slice(-LAST_LINES).join('\n')}`);

function unreadable(error: unknown): never {
  if (!(error instanceof Error && 'code' in error && error.code === 'EACCES')) throw error;
  throw new Refusal('invalid', 'The command took the permission to read away from a file, so nothing was committed.');
}

function hasDependencies(manifest: Buffer | undefined): boolean {
  try {
    const { dependencies, devDependencies } = JSON.parse(String(manifest)) as Record<string, object | undefined>;
    return Object.keys({ ...dependencies, ...devDependencies }).length > 0;
  } catch {
    // Whatever runs next says what is wrong with the file.
    return false;
  }
}

/**
 * The sandbox of a branch or an artifact. Commands work in one checkout. Builds, tests and checks use another, with
 * packages that nothing can alter, so a bundle comes from its commit alone and not from what a command left behind.
 */
export class Workshop {
  private readonly scratch: Checkout;
  private readonly clean: Checkout;
  private readonly packages: string;
  private wanted = { key: '', manifests: new Map<string, Buffer>() };

  constructor(
    private readonly programs: Programs,
    private readonly repository: Repository,
    private readonly folder: string,
    private readonly registry: string | undefined,
    /** What answers a commit's calls of tools, if it makes any. */
    private readonly standIns?: (commit: string) => Promise<RequestListener | undefined>,
  ) {
    this.scratch = new Checkout(repository, join(folder, 'scratch'), 'node_modules');
    this.clean = new Checkout(repository, join(folder, 'clean'));
    this.packages = join(folder, 'packages');
  }

  /** Runs a shell command on a commit's files, and returns what it changed. */
  async command(
    commit: string,
    command: string,
    limits: Limits,
  ): Promise<Finished & { edits: Edits; leftOut: string[] }> {
    await this.scratch.reset(commit);
    const install = (await this.needsPackages(commit)) ? `${INSTALL} --silent --no-save; ` : '';
    const finished = await this.online(
      this.scratch.folder,
      ['sh', '-c', `${install}exec bash -c "$0"`, command],
      limits,
      await this.standIns?.(commit),
    );
    if (!finished.stopped) return { ...finished, ...(await this.scratch.changes().catch(unreadable)) };
    await remove(this.scratch.folder);
    return { ...finished, edits: new Map(), leftOut: [] };
  }

  /** Runs one of the scripts in package.json, with no network. What it changes is not kept. */
  async script(commit: string, name: string, limits: Limits = {}): Promise<Finished> {
    await this.clean.reset(commit);
    return this.run(commit, [name], limits);
  }

  /** Runs a script that changes files and then, if it has, the tests. The edits are the script's alone. */
  async attempt(
    commit: string,
    script: readonly string[],
    limits: Limits,
  ): Promise<{ ran: Finished; tested?: Finished; edits: Edits }> {
    await this.clean.reset(commit);
    const ran = await this.run(commit, script, limits);
    if (ran.exitCode !== 0) return { ran, edits: new Map() };
    const { edits } = await this.clean.changes().catch(unreadable);
    return edits.size === 0 ? { ran, edits } : { ran, edits, tested: await this.run(commit, ['test'], limits) };
  }

  /** Runs the build script, and returns the folder with what it made. */
  async output(commit: string, limits: Limits = {}): Promise<string> {
    const finished = await this.script(commit, 'build', limits);
    if (finished.exitCode !== 0) throw failed('The build', finished);
    return join(this.clean.folder, 'dist');
  }

  async build(commit: string, bundle: Bundle, limits: Limits = {}): Promise<void> {
    const [output, migrations] = await Promise.all([
      this.output(commit, limits),
      this.repository.tree(commit).then((tree) => readMigrations(this.repository, tree)),
    ]);
    await bundle.save(output, migrations);
  }

  private async run(commit: string, script: readonly string[], limits: Limits): Promise<Finished> {
    const { folder } = this.clean;
    const mounts: Mount[] = [{ from: folder, to: '/app', writable: true }];
    if (await this.needsPackages(commit)) {
      await this.install(limits);
      sharedFolder(join(folder, 'node_modules'));
      mounts.push({ from: join(this.packages, 'node_modules'), to: '/app/node_modules' });
    }
    const command = ['bun', 'run', '--silent', ...script];
    const job = { ...limits, command, mounts, cwd: '/app', quota: folder };
    const standIns = script[0] === 'test' ? await this.standIns?.(commit) : undefined;
    const finished = await (standIns ? this.bridged(job, undefined, standIns) : runConfined(this.programs, job));
    if (finished.stopped) await remove(folder);
    return finished;
  }

  private async needsPackages(commit: string): Promise<boolean> {
    const files = [...(await this.repository.tree(commit))].filter(([path]) => MANIFESTS.includes(path));
    const key = files.map(([, { blob }]) => blob).join();
    if (key !== this.wanted.key) this.wanted = { key, manifests: await this.repository.read(files) };
    return hasDependencies(this.wanted.manifests.get('package.json'));
  }

  private async install(limits: Limits): Promise<void> {
    const [{ key, manifests }, stamp] = [this.wanted, `${this.packages}.key`];
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === key) return;
    const draft = `${this.packages}.draft`;
    await Promise.all([stamp, draft, this.packages].map(remove));
    sharedFolder(join(sharedFolder(draft), 'node_modules'));
    for (const [path, content] of manifests) {
      writeFileSync(join(draft, path), content);
      handOver(join(draft, path));
    }
    const finished = await this.online(draft, INSTALL.split(' '), limits);
    if (finished.exitCode !== 0) throw failed('Installing packages', finished);
    if (!lstatSync(join(draft, 'node_modules')).isDirectory()) throw failed('Installing packages', finished);
    renameSync(draft, this.packages);
    writeFileSync(stamp, key);
  }

  /** Runs a command that can reach the package registry. */
  private online(folder: string, command: string[], limits: Limits, standIns?: RequestListener): Promise<Finished> {
    const mounts = [{ from: folder, to: '/app', writable: true }];
    const env = { NPM_CONFIG_REGISTRY: SANDBOX_REGISTRY.href, BUN_INSTALL_CACHE_DIR: '/app/node_modules/.cache' };
    return this.bridged({ ...limits, command, mounts, env, quota: folder }, this.registry, standIns);
  }

  /** Gives a job one port, which is the registry and also the proxy that leads to stand-ins. It reaches nothing else. */
  private async bridged(job: Job, registry: string | undefined, standIns?: RequestListener): Promise<Finished> {
    const [wayOut, packages] = [join(this.folder, 'registry'), registryProxy(registry)];
    const close = await openWayOut(wayOut, (request, response) =>
      (standIns && !request.url?.startsWith('/') ? standIns : packages)(request, response),
    );
    return runConfined(this.programs, {
      ...job,
      command: ['bun', '/remit/bridge.ts', SANDBOX_REGISTRY.port, ...job.command],
      mounts: [...job.mounts, { from: wayOut, to: '/registry' }],
      env: { ...job.env, ...(standIns && { HTTP_PROXY: SANDBOX_REGISTRY.href, NO_PROXY: '127.0.0.1,localhost' }) },
    }).finally(close);
  }
}
