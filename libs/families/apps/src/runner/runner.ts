import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { Database, Signals, type Signal, type Transaction } from '@remit/database';
import type { Mirror } from '@remit/hosting';
import { Refusal } from '@remit/kernel';
import { Background, NotTheRunner } from '@remit/pipeline';
import { Config, ObjectStore, SetupError } from '@remit/platform';
import { diskMb, Toolchain, type Programs } from '@remit/sandbox';
import { Outbound } from '../outbound/outbound.js';
import { Custody } from './custody.js';
import { Machine } from './machine.js';

const notReady = (): Refusal => new Refusal('unavailable', 'The apps are not ready on this server. Its log says why.');

const RENEW_MS = 2000;

/** Fetching every app can take long, and a call that waits for it holds a connection. */
const FETCH_PATIENCE_MS = 10_000;

const complain = (error: unknown): void => Logger.error(String(error), undefined, 'Runner');

/** The way to apps' files and processes. Until an app is first used, it has opened and installed nothing. */
@Injectable()
export class Runner implements OnModuleDestroy {
  private readonly claim = createServer((socket) => socket.destroy()).unref();
  private opening: Promise<Machine> | undefined;
  private opened: Machine | undefined;
  private readonly store: ObjectStore | undefined;
  private custody: Custody | undefined;
  private lastObstacle = '';

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly outbound: Outbound,
    private readonly toolchain: Toolchain,
    signals: Signals,
    background: Background,
  ) {
    this.store = ObjectStore.of(config.settings);
    if (this.store && this.isHere) background.assign(RENEW_MS, () => this.holdCustody());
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
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    if (this.opened || !this.custody) return this.opening;
    return Promise.race([
      this.opening,
      sleep(FETCH_PATIENCE_MS, null, { ref: false }).then(() => Promise.reject(notReady())),
    ]);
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

  /** With storage, the runner opens at once: the copy has to be kept up, or the apps fetched, before anyone asks. */
  private async holdCustody(): Promise<void> {
    this.machine().catch(() => undefined);
    if (!this.custody || (await this.custody.renew()) || !this.opened) return;
    const { opened } = this;
    [this.opened, this.opening] = [undefined, undefined];
    await opened.close();
  }

  private async takeCustody(store: ObjectStore, programs: Programs): Promise<Mirror> {
    this.custody ??= new Custody(store, this.database, this.folder);
    return this.custody.take(programs).catch((error: unknown) => {
      const obstacle = error instanceof SetupError ? error.message : String(error);
      if (obstacle !== this.lastObstacle) complain(obstacle);
      this.lastObstacle = obstacle;
      throw notReady();
    });
  }

  private async open(): Promise<Machine> {
    if (!this.isHere) throw new NotTheRunner();
    const { folder } = this;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const programs = await this.toolchain.open();
    // Two runners would each start an app on the same database. The kernel frees this name when its process dies.
    const name = `\0remit-runner-${hash('sha256', realpathSync(folder))}`;
    if (!this.claim.listening)
      await once(this.claim.listen(name), 'listening').catch(() => Promise.reject(new NotTheRunner()));
    const mirror = this.store && (await this.takeCustody(this.store, programs));
    return (this.opened = new Machine(programs, folder, this.config.settings, this.database, this.outbound, mirror));
  }
}
