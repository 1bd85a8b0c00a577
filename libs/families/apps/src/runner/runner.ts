import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { Database, Signals, type Signal, type Transaction } from '@remit/database';
import { NotTheRunner } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { diskMb, Toolchain } from '@remit/sandbox';
import { Outbound } from '../outbound/outbound.js';
import { Machine } from './machine.js';

const complain = (error: unknown): void => Logger.error(String(error), undefined, 'Runner');

/** The way to apps' files and processes. Until an app is first used, it has opened and installed nothing. */
@Injectable()
export class Runner implements OnModuleDestroy {
  private readonly claim = createServer((socket) => socket.destroy()).unref();
  private opening: Promise<Machine> | undefined;
  private opened: Machine | undefined;

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly outbound: Outbound,
    private readonly toolchain: Toolchain,
    signals: Signals,
  ) {
    signals.subscribe(({ topic, id }) => topic === 'app' && id && this.putToSleep(id));
  }

  get isHere(): boolean {
    return this.config.hasRole('runner');
  }

  /** What an app or an artifact takes on disk, with its history and backups. */
  megabytesOf(id: string): Promise<number> {
    return diskMb(join(this.folder, id));
  }

  machine(): Promise<Machine> {
    return (this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }

  /** Stops an app's production and previews for good, if they run. */
  retire(appId: string): void {
    for (const site of this.opened?.sitesOf(appId) ?? []) site.close().catch(complain);
  }

  /** Once the change commits, has an app's production and previews start afresh, in whichever process they run. */
  restart(tx: Transaction, appId: string): void {
    const signal: Signal = { topic: 'app', workspace: tx.workspace, id: appId };
    if (this.opened) tx.afterCommit(() => this.putToSleep(appId));
    else tx.send(`SELECT pg_notify('remit', $1)`, [JSON.stringify(signal)]);
  }

  async onModuleDestroy(): Promise<void> {
    await this.opened?.close();
    this.claim.close();
  }

  private get folder(): string {
    return join(this.config.dataDir, 'apps');
  }

  private putToSleep(appId: string): void {
    for (const site of this.opened?.sitesOf(appId) ?? []) site.sleep().catch(complain);
  }

  private async open(): Promise<Machine> {
    if (!this.isHere) throw new NotTheRunner();
    const { folder } = this;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const programs = await this.toolchain.open();
    // Two runners would each start an app on the same database. The kernel frees this name when its process dies.
    await once(this.claim.listen(`\0remit-runner-${hash('sha256', realpathSync(folder))}`), 'listening').catch(() => {
      throw new NotTheRunner();
    });
    return (this.opened = new Machine(programs, folder, this.config.settings, this.database, this.outbound));
  }
}
