import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SEED, Site, type Mirror, type Release, type Surroundings } from '@remit/hosting';
import { PACKAGE_ROOT, type Settings } from '@remit/platform';
import { remove, Repository, templateFiles, type Programs } from '@remit/sandbox';
import { MAIN, refOf } from '../branch/branch.entity.js';
import { Workshop } from '../sandbox/workshop.js';

const AUTHOR = { name: 'Remit', email: 'seed@remit.invalid' };

/** What every app is forked from. Each version of its files is a commit here, built and migrated once. */
export class Seed {
  readonly repository: Repository;
  readonly site: Site;
  private preparing: Promise<Release> | undefined;

  constructor(
    private readonly programs: Programs,
    private readonly folder: string,
    private readonly settings: Settings,
    private readonly mirror: Mirror | undefined,
  ) {
    this.repository = new Repository(programs.git, join(folder, 'git'));
    const current = (): Promise<undefined> => Promise.resolve(undefined);
    // It is started only to be migrated.
    const surroundings = (): Promise<Surroundings> =>
      Promise.resolve({ bindings: {}, outbound: (request) => request.socket.destroy() });
    this.site = new Site({
      programs,
      folder: join(folder, 'site'),
      keepsHistory: false,
      idleMs: Infinity,
      current,
      surroundings,
    });
  }

  latest(): Promise<Release> {
    return (this.preparing ??= this.prepare().catch((error: unknown) => {
      this.preparing = undefined;
      throw error;
    }));
  }

  private async prepare(): Promise<Release> {
    const commit = await this.commitFiles();
    const release = { commit, data: commit };
    const ready = join(this.site.dataFolder(commit), 'ready');
    if (existsSync(ready)) return release;
    const bundle = this.site.bundle(commit);
    const workshop = new Workshop(this.programs, this.repository, this.folder, this.settings.REMIT_PACKAGE_REGISTRY);
    if (!bundle.exists) await workshop.build(commit, bundle);
    await remove(this.site.dataFolder(commit));
    await this.site.switchTo({ ...release, record: () => Promise.resolve() });
    await this.site.sleep();
    // One pack is quicker to copy than many objects.
    await this.repository.run(['repack', '-adqn', '--no-write-bitmap-index']);
    await this.site.keepOnly(release);
    await this.mirror?.keep(SEED);
    await writeFile(ready, '');
    return release;
  }

  private async commitFiles(): Promise<string> {
    const { repository } = this;
    const [source, ref] = [this.settings.REMIT_APP_SEED ?? join(PACKAGE_ROOT, 'templates/app'), refOf(MAIN)];
    const parent = repository.find(ref);
    if (parent === undefined) await repository.init();
    const before = await repository.read(parent === undefined ? [] : await repository.tree(parent));
    const edits = new Map<string, { content: Buffer } | null>([...before.keys()].map((path) => [path, null]));
    for (const [name, { content }] of await templateFiles(source)) {
      if (before.get(name)?.equals(content)) edits.delete(name);
      else edits.set(name, { content });
    }
    if (parent === undefined)
      return repository.commit({ ref, parents: [], edits, message: 'Start from the seed', author: AUTHOR });
    if (edits.size === 0) return parent;
    return repository.commit({ ref, parents: [parent], edits, message: 'Update the seed', author: AUTHOR });
  }
}
