import { existsSync } from 'node:fs';
import { lstat, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { quote, Refusal } from '@remit/kernel';
import { copyPlainFile, remove, sharedFolder, walk, type Found } from './files.js';

const OUTPUT_LIMITS = { bytes: 100 * 2 ** 20, files: 5_000 };

/** The files that a build left in a folder. */
export class Output {
  private constructor(
    private readonly folder: string,
    /** In bytes, by path. */
    readonly sizes: ReadonlyMap<string, number>,
    readonly bytes: number,
  ) {}

  /** Refuses links, and output that is past the limits. */
  static async in(folder: string, skips?: (found: Found) => boolean): Promise<Output> {
    const isFolder = (await lstat(folder).catch(() => undefined))?.isDirectory();
    const files = (isFolder ? await walk(folder, skips) : []).filter(({ stats }) => !stats.isDirectory());
    const link = files.find(({ stats }) => !stats.isFile());
    if (link) throw new Refusal('build_failed', `The build made ${quote(link.path)}, which is not a plain file.`);
    const bytes = files.reduce((sum, { stats }) => sum + stats.size, 0);
    if (bytes > OUTPUT_LIMITS.bytes || files.length > OUTPUT_LIMITS.files) {
      throw new Refusal('too_large', 'The build made more than 100 MB or 5,000 files. Make it smaller.');
    }
    return new Output(folder, new Map(files.map(({ path, stats }) => [path, stats.size])), bytes);
  }

  /** Like `copyTo`, but the folder appears whole. One that an earlier try left stays as it is. */
  async saveAs(folder: string): Promise<void> {
    if (existsSync(folder)) return;
    await this.copyTo(`${folder}.draft`);
    await rename(`${folder}.draft`, folder);
  }

  /** Makes a folder hold these files and nothing else. */
  async copyTo(folder: string): Promise<void> {
    await remove(folder);
    sharedFolder(folder);
    for (const path of this.sizes.keys()) {
      sharedFolder(dirname(join(folder, path)));
      await copyPlainFile(join(this.folder, path), join(folder, path));
    }
  }
}
