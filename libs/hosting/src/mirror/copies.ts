import { hash } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import type { ObjectStore } from '@remit/platform';
import { packed, pathOf, pin } from '@remit/sandbox';

interface Copy {
  readonly etag?: string;
  /** What tells the version that was sent from a later one. */
  stamp?: string;
}

export function unlessGone(error: unknown): undefined {
  if (error instanceof Error && 'code' in error && error.code === 'ENOENT') return undefined;
  throw error;
}

/** What the store has of one folder, and the ways to add to it. Paths are relative to that folder. */
export class Copies {
  private constructor(
    private readonly store: ObjectStore,
    private readonly prefix: string,
    readonly folder: string,
    private readonly known: Map<string, Copy>,
  ) {}

  /** @param folder A path with no link in it. */
  static async of(store: ObjectStore, prefix: string, folder: string): Promise<Copies> {
    const known = new Map<string, Copy>();
    for await (const { path, etag } of store.list(prefix)) known.set(path, { etag });
    return new Copies(store, prefix, folder, known);
  }

  has(path: string, stamp?: string): boolean {
    return this.known.has(path) && (stamp === undefined || this.known.get(path)?.stamp === stamp);
  }

  /** A file that never changes, with its time. One that has gone is passed over. */
  async addFile(path: string): Promise<void> {
    if (this.has(path)) return;
    await this.reading(path, async (file) => {
      const mtime = (await file.stat()).mtime.toISOString();
      await this.store.put(this.prefix + path, file.createReadStream({ autoClose: false }), { mtime });
      this.known.set(path, {});
    });
  }

  /** A folder, as `<path>.tar`. With a stamp it is sent again whenever that differs, and without one only once. */
  async addFolder(path: string, { stamp, names }: { stamp?: string; names?: string[] } = {}): Promise<void> {
    const name = `${path}.tar`;
    const copy = this.known.get(name);
    if (copy && stamp !== undefined) copy.stamp ??= (await this.store.metadataOf(this.prefix + name))?.stamp;
    if (this.has(name, stamp)) return;
    await this.store.put(this.prefix + name, packed(join(this.folder, path), names), stamp ? { stamp } : {});
    this.known.set(name, { stamp });
  }

  /** A small object, unless the store has these very bytes. */
  async set(path: string, content: Buffer, stamp?: string): Promise<void> {
    const etag = `"${hash('md5', content)}"`;
    if (this.known.get(path)?.etag !== etag) await this.store.put(this.prefix + path, content);
    this.known.set(path, { etag, stamp });
  }

  /** Deletes the objects under a path that are no longer wanted. */
  async prune(under: string, wanted: (path: string) => boolean): Promise<void> {
    for (const path of this.known.keys()) {
      if (!path.startsWith(`${under}/`) || wanted(path)) continue;
      await this.store.delete(this.prefix + path);
      this.known.delete(path);
    }
  }

  /** Confined code writes in some of these folders, so the file has to be a plain one that no link led to. */
  async reading<Result>(path: string, read: (file: FileHandle) => Promise<Result>): Promise<Result | undefined> {
    const wanted = join(this.folder, path);
    await using pinned = await pin(wanted, 'isFile').catch(unlessGone);
    if (!pinned || readlinkSync(pathOf(pinned)) !== wanted) return undefined;
    await using file = await open(pathOf(pinned));
    return await read(file);
  }
}
