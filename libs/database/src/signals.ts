import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Client, type QueryResultRow } from 'pg';
import { Endpoint } from './endpoint.js';
import { explainDriverError, unavailable } from './errors.js';

const RECONNECT_MS = 250;

/** Word from a trigger that something was committed, on any replica. It carries ids and no data. */
export interface Signal {
  /** `access`: who may do what. `approval`, `exec`, `solution`: one of them changed. `app`: its env changed.
   * `runner`: this exec needs the apps' files. `missed`: anything may have. */
  readonly topic: 'access' | 'approval' | 'exec' | 'solution' | 'subscription' | 'app' | 'runner' | 'missed';
  readonly workspace?: string | null;
  /** The one person concerned, if not everyone is. */
  readonly person?: string | null;
  readonly id?: string | null;
}

@Injectable()
export class Signals implements OnApplicationShutdown {
  private readonly listeners = new Set<(signal: Signal) => void>();
  private client: Client | undefined;
  private listening = false;
  private retry: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(private readonly endpoint: Endpoint) {}

  /** Returns the function that ends the subscription. */
  subscribe(listener: (signal: Signal) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Listens until shutdown, reconnecting whenever the line drops. */
  async listen(): Promise<void> {
    const client = new Client({
      ...this.endpoint.app,
      application_name: 'remit signals',
      keepAlive: true,
      pipeline: true,
    });
    const reconnect = (): void => {
      if (this.closed || this.client !== client) return;
      this.client = undefined;
      this.listening = false;
      client.end().catch(() => undefined);
      this.retry = setTimeout(() => void this.listen(), RECONNECT_MS);
    };
    this.client = client;
    client.on('error', reconnect).on('end', reconnect);
    client.on('notification', ({ payload }) => this.emit(JSON.parse(payload ?? '') as Signal));
    try {
      await client.connect();
      await client.query('LISTEN remit');
      this.listening = true;
      this.emit({ topic: 'missed' });
    } catch {
      reconnect();
    }
  }

  /** Runs a statement on the listening connection, whose session lasts until the next `missed`. Returns its first row. */
  async onLine<Row extends QueryResultRow>(text: string, values: unknown[]): Promise<Row | undefined> {
    if (!this.client || !this.listening) throw unavailable();
    const { rows } = await this.client.query<Row>(text, values).catch((error: unknown) => {
      throw explainDriverError(error);
    });
    return rows[0];
  }

  private emit(signal: Signal): void {
    for (const listener of this.listeners) listener(signal);
  }

  async onApplicationShutdown(): Promise<void> {
    this.closed = true;
    clearTimeout(this.retry);
    await this.client?.end();
  }
}
