import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '@remit/kernel';
import { Output } from '@remit/sandbox';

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
    const built = await Output.in(output, ({ path }) => !/^(worker\.js$|assets($|\/))/.test(path));
    if (!built.sizes.has('worker.js')) {
      throw new Refusal('build_failed', 'The build made no dist/worker.js. See scripts/build.ts.');
    }
    const draft = `${this.folder}.draft`;
    await built.copyTo(draft);
    await writeFile(join(draft, 'migrations.json'), JSON.stringify(migrations), { flush: true });
    await rename(draft, this.folder);
  }

  async copyFrom(other: Bundle): Promise<void> {
    if (!this.exists) await this.save(other.folder, await other.migrations());
  }
}
