import { once } from 'node:events';
import { openSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { APP_ROLE, Endpoint } from '../endpoint.js';
import { Cluster, pathOfDescriptor, SUPERUSER } from './cluster.js';

const WATCH_MS = 1_000;

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/**
 * The database in the data directory. Of the Remit processes that use it, one is its keeper, which starts it, restarts
 * it and stops it. The keeper listens on a socket, so that after a `kill -9` the next process sees the post is free.
 */
export class EmbeddedPostgres {
  readonly endpoint: Endpoint;
  private readonly cluster: Cluster;
  private readonly keeperSocket: string;
  private readonly stopping = new AbortController();
  private keeper: Server | undefined;
  private watching: Promise<void> | undefined;

  constructor(dataDir: string) {
    this.cluster = new Cluster(dataDir);
    const host = pathOfDescriptor(openSync(this.cluster.folder, 'r'));
    const server = { host, port: 5432, database: 'postgres', ssl: false } as const;
    this.endpoint = new Endpoint({ ...server, user: SUPERUSER }, { ...server, user: APP_ROLE });
    this.keeperSocket = `${host}/keeper.sock`;
  }

  async start(): Promise<void> {
    while (!(await this.tend())) await sleep(50);
    this.watching = this.watch();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.watching;
    if (!this.keeper) return;
    await this.cluster.stop();
    this.keeper.close();
  }

  /** Becomes the keeper if there is none, and as the keeper makes sure that the server runs. */
  private async tend(): Promise<boolean> {
    this.keeper ??= await this.takePost();
    if (this.keeper) await this.cluster.start();
    return this.cluster.ready;
  }

  private async takePost(): Promise<Server | undefined> {
    if (await answers(this.keeperSocket)) return undefined;
    rmSync(this.keeperSocket, { force: true });
    const server = createServer((socket) => socket.destroy()).listen(this.keeperSocket);
    await once(server, 'listening');
    return server;
  }

  private async watch(): Promise<void> {
    while (await sleep(WATCH_MS, true, { signal: this.stopping.signal }).catch(() => false)) {
      await this.tend().catch((error: unknown) => Logger.error(String(error), 'PostgreSQL'));
    }
  }
}
