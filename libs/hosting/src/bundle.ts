import { existsSync } from 'node:fs';
import { lstat, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { quote, Refusal } from '@remit/kernel';
import { copyPlainFile, remove, sharedFolder, walk } from '@remit/sandbox';

const BUNDLE_BYTES = 100 * 2 ** 20;

export interface Migration {
  readonly name: string;
  readonly sql: string;
}

/** What one commit was built into: the Worker, its static assets and its migrations. Once saved it never changes. */
export class Bundle {
  constructor(readonly folder: string) {}

  get exists(): boolean {
    return existsSync(this.folder);
  }

  get hasAssets(): boolean {
    return existsSync(join(this.folder, 'assets'));
  }

  async migrations(): Promise<Migration[]> {
    return JSON.parse(await readFile(join(this.folder, 'migrations.json'), 'utf8')) as Migration[];
  }

  /** Takes `worker.js` and `assets/` from a build's output. */
  async save(output: string, migrations: readonly Migration[]): Promise<void> {
    const isFolder = (await lstat(output).catch(() => undefined))?.isDirectory();
    const found = isFolder ? await walk(output, ({ path }) => !/^(worker\.js$|assets($|\/))/.test(path)) : [];
    const files = found.filter(({ stats }) => !stats.isDirectory());
    const link = files.find(({ stats }) => !stats.isFile());
    if (link) throw new Refusal('build_failed', `The build made ${quote(link.path)}, which is not a plain file.`);
    if (!files.some(({ path }) => path === 'worker.js')) {
      throw new Refusal('build_failed', 'The build made no dist/worker.js. See scripts/build.ts.');
    }
    if (files.reduce((bytes, { stats }) => bytes + stats.size, 0) > BUNDLE_BYTES) {
      throw new Refusal('too_large', 'The build made more than 100 MB. Keep large files in the bucket.');
    }

    const draft = `${this.folder}.draft`;
    await remove(draft);
    sharedFolder(draft);
    for (const { path } of files) {
      sharedFolder(dirname(join(draft, path)));
      await copyPlainFile(join(output, path), join(draft, path));
    }
    await writeFile(join(draft, 'migrations.json'), JSON.stringify(migrations), { flush: true });
    await rename(draft, this.folder);
  }

  async copyFrom(other: Bundle): Promise<void> {
    if (!this.exists) await this.save(other.folder, await other.migrations());
  }
}
