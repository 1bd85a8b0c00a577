import { execFile } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { open, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Logger } from '@nestjs/common';
import type { Database } from '@remit/database';
import { homesIn, Mirror, recover } from '@remit/hosting';
import { newId } from '@remit/kernel';
import { SetupError, type ObjectStore } from '@remit/platform';
import { remove, type Programs } from '@remit/sandbox';
import { Mutex } from 'async-mutex';

/** A runner that has not been heard from for this long is taken to be gone. */
const SILENT_SECONDS = 10;

interface Holder {
  readonly id: string;
  readonly disk: string;
  /** How often a runner has renewed its hold. Its disk counts first, so one that counts less has been rolled back. */
  readonly beat: number;
  readonly silent: boolean;
}

const prefixOf = (id: string): string => `apps/${id}/`;

/** An empty object, which tells the storage that has the apps from a wrong bucket. */
const markOf = (id: string): string => `${prefixOf(id)}.mark`;

/**
 * Which disk the copy in the store follows. The database says, so that neither an empty disk nor an outdated one can
 * overwrite that copy.
 */
export class Custody {
  private readonly folder: string;
  private readonly diskFile: string;
  private readonly beatFile: string;
  private readonly unfinished: string;
  private readonly renewing = new Mutex();
  private beat = 0;
  private disk: string | undefined;

  constructor(
    private readonly store: ObjectStore,
    private readonly database: Database,
    folder: string,
  ) {
    this.folder = realpathSync(folder);
    [this.diskFile, this.unfinished] = [join(folder, '.disk'), join(folder, '.recovering')];
    this.beatFile = join(folder, '.beat');
  }

  /** Makes this the disk that the store follows. An empty one is first filled from there. */
  async take(programs: Programs): Promise<Mirror> {
    if (!programs.litestream) throw new SetupError('REMIT_S3_URL needs Litestream. Put it on PATH.');
    if (!existsSync(this.diskFile)) writeFileSync(this.diskFile, newId(), { flush: true });
    const disk = readFileSync(this.diskFile, 'utf8');
    const holder = (await this.holder()) ?? (await this.begin(disk));
    const beat = existsSync(this.beatFile) ? Number(readFileSync(this.beatFile, 'utf8')) : 0;
    this.beat = Math.max(beat, holder.beat);
    if (holder.disk !== disk || beat < holder.beat || existsSync(this.unfinished))
      await this.takeOver(programs, holder, disk);
    this.disk = disk;
    await this.renew();
    // The operator may have named another bucket since. One that is away must not keep the apps from starting.
    this.store.put(markOf(holder.id), Buffer.alloc(0)).catch(() => undefined);
    return new Mirror(this.store, prefixOf(holder.id), this.folder, () => this.check());
  }

  /** Tells other runners that this one lives. False if one of them has taken over. */
  async renew(): Promise<boolean> {
    if (this.disk === undefined) return true;
    return this.renewing.runExclusive(async () => {
      await writeFile(`${this.beatFile}.draft`, String(++this.beat), { flush: true });
      await rename(`${this.beatFile}.draft`, this.beatFile);
      // Until the folder is on the disk too, a power cut could take the count back.
      await using folder = await open(this.folder);
      await folder.sync();
      const renewed = 'UPDATE app_storage SET seen_at = now(), beat = $2 WHERE disk = $1 RETURNING id';
      return (await this.database.instance(renewed, [this.disk, this.beat])).length > 0;
    });
  }

  private async check(): Promise<void> {
    if ((await this.holder())?.disk !== this.disk) throw new SetupError('Another runner has taken the apps over.');
  }

  private async holder(): Promise<Holder | undefined> {
    const silent = `seen_at < now() - interval '${SILENT_SECONDS} s'`;
    return (await this.database.instance<Holder>(`SELECT id, disk, beat, ${silent} AS silent FROM app_storage`))[0];
  }

  private async begin(disk: string): Promise<Holder> {
    const id = newId();
    if (homesIn(this.folder).length === 0 && (await this.live()).size > 0)
      throw new SetupError(`The apps are not in ${this.folder}, and not yet in the storage. Start on their disk.`);
    await this.store.put(markOf(id), Buffer.alloc(0));
    await this.database.instance('INSERT INTO app_storage (id, disk) VALUES ($1, $2)', [id, disk]);
    return { id, disk, beat: 0, silent: false };
  }

  private async takeOver(programs: Programs, holder: Holder, disk: string): Promise<void> {
    const { store, folder } = this;
    if (homesIn(this.folder).length > 0 && !existsSync(this.unfinished))
      throw new SetupError(`The storage has newer files than this disk. Move ${folder} away to fetch them anew.`);
    if (holder.disk !== disk && !holder.silent) throw new SetupError('Another runner has the apps.');
    if (!(await store.metadataOf(markOf(holder.id))))
      throw new SetupError(`The apps are not at ${store.url}. Set REMIT_S3_URL as it was.`);

    writeFileSync(this.unfinished, '', { flush: true });
    await this.database.instance('SELECT take_apps_over($1, $2)', [holder.disk, disk]);
    this.disk = disk;
    await this.check();
    Logger.warn(`Fetching the apps from ${store.url}.`, 'Runner');
    for (const name of homesIn(this.folder)) await remove(join(folder, name));
    await recover(programs, { store, prefix: prefixOf(holder.id), folder }, await this.live());
    await promisify(execFile)('sync', ['--file-system', folder]);
    rmSync(this.unfinished);
  }

  private async live(): Promise<Map<string, string>> {
    const releases = await this.database.instance<{ id: string; data: string }>('SELECT * FROM live_databases()');
    return new Map(releases.map(({ id, data }) => [id, data]));
  }
}
