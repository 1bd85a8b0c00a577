import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import type { Installed } from '@remit/platform';
import { Confined, handOver, runConfined, sharedFolder, type Mount, type Programs } from '@remit/sandbox';
import { DATABASE_FILE } from './worker-config.js';

const FILE_MB = 10_240;

/** Stopped any sooner, it might not yet have seen the write that started it. */
const LEAST_LIFE_MS = 600;
const STOP_MS = 10_000;

// It keeps every change, since compaction alone would leave steps of 30 s and more. Remit drops a period whole.
const CONFIG = JSON.stringify({
  logging: { level: 'error', stderr: true },
  'l0-retention': '87600h',
  snapshot: { interval: '168h', retention: '87600h' },
  dbs: [
    {
      path: `/data/${DATABASE_FILE}`,
      'meta-path': '/period/meta',
      'monitor-interval': '200ms',
      replica: { path: '/period/replica', 'sync-interval': '200ms' },
    },
  ],
});

/** Litestream, confined, recording one database's changes into one folder. */
export class Litestream {
  private readonly mounts: Mount[];

  constructor(
    private readonly programs: Programs,
    { path }: Installed,
    private readonly folder: string,
  ) {
    this.mounts = [
      { from: path, to: '/litestream' },
      { from: folder, to: '/period', writable: true },
    ];
  }

  /** Starts recording. The returned function stops it after a last sync. */
  record(data: string, onFailure: () => void): () => Promise<void> {
    const config = `${this.folder}.yml`;
    writeFileSync(config, CONFIG);
    handOver(config);
    const process = new Confined(this.programs, {
      // The end of its input becomes a SIGTERM.
      command: ['sh', '-c', 'exec 3<&0; (cat <&3; kill $$) & exec /litestream replicate -config /config.yml'],
      mounts: [...this.mounts, { from: config, to: '/config.yml' }, { from: data, to: '/data', writable: true }],
      fileMb: FILE_MB,
    });
    let said = '';
    for (const stream of [process.stdout, process.stderr]) stream.on('data', (chunk) => (said = String(chunk)));
    const [old, state] = [sleep(LEAST_LIFE_MS), { stopping: false }];
    void process.exited.then(() => {
      if (state.stopping) return;
      Logger.error(`Litestream ended: ${said}`, undefined, 'Hosting');
      onFailure();
    });
    return async () => {
      state.stopping = true;
      await old;
      process.stdin.end();
      await Promise.race([process.exited, sleep(STOP_MS, null, { ref: false })]);
      await process.kill();
    };
  }

  /** Whether anything was recorded before this moment, or at all. */
  reaches(at: Date | undefined): boolean {
    const changes = join(this.folder, 'replica/ltx/0');
    if (!statSync(changes, { throwIfNoEntry: false })) return false;
    const [first] = readdirSync(changes)
      .filter((name) => name.endsWith('.ltx'))
      .sort();
    return first !== undefined && statSync(join(changes, first)).mtimeMs + 1 < (at?.getTime() ?? Infinity);
  }

  /** With no moment, to the last that was recorded. */
  async restore(at: Date | undefined, to: string): Promise<void> {
    const options = [...(at ? ['-timestamp', at.toISOString()] : []), '-o', `/to/${DATABASE_FILE}`];
    const { exitCode, output } = await runConfined(this.programs, {
      command: ['/litestream', 'restore', ...options, 'file:///period/replica'],
      mounts: [...this.mounts, { from: sharedFolder(to), to: '/to', writable: true }],
      seconds: 600,
      fileMb: FILE_MB,
    });
    if (exitCode !== 0) throw new Refusal('restore_failed', `The database is as it was. Litestream said: ${output}`);
  }
}
