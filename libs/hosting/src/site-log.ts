import { appendFile, readFile, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { clip } from '@remit/kernel';

export const LOG_KINDS = ['console', 'error', 'request'] as const;

export interface LogEntry {
  readonly at: string;
  readonly kind: (typeof LOG_KINDS)[number];
  readonly message: string;
}

type Tap = (kind: LogEntry['kind'], message: string) => void;

const FILE_BYTES = 2 * 2 ** 20;
const FLUSH_MS = 500;

/** A site's latest output, errors and requests, in two files that take turns. */
export class SiteLog {
  private readonly file: string;
  private readonly taps = new Set<Tap>();
  private waiting: string[] = [];
  private writing = Promise.resolve();

  constructor(folder: string) {
    this.file = join(folder, 'log');
  }

  /** Tells of each new entry, until the returned function is called. */
  tap(listener: Tap): () => void {
    this.taps.add(listener);
    return () => this.taps.delete(listener);
  }

  add(kind: LogEntry['kind'], message: string): void {
    for (const listener of this.taps) listener(kind, message);
    const line = `${JSON.stringify([Date.now(), kind, clip(message, 4000)])}\n`;
    if (this.waiting.push(line) === 1) setTimeout(() => void this.flush(), FLUSH_MS).unref();
  }

  flush(): Promise<void> {
    const lines = this.waiting.splice(0).join('');
    const write = async (): Promise<void> => {
      await appendFile(this.file, lines);
      if ((await stat(this.file)).size > FILE_BYTES) await rename(this.file, `${this.file}.old`);
    };
    // A full disk or a purged site must not stop requests.
    if (lines) this.writing = this.writing.then(write).catch(() => undefined);
    return this.writing;
  }

  /** Newest first. */
  async entries(): Promise<LogEntry[]> {
    await this.flush();
    const files = [`${this.file}.old`, this.file].map((file) => readFile(file, 'utf8').catch(() => ''));
    const lines = (await Promise.all(files)).join('').split('\n');
    return lines.reverse().flatMap((line) => {
      try {
        const [at, kind, message] = JSON.parse(line) as [number, LogEntry['kind'], string];
        return { at: new Date(at).toISOString(), kind, message };
      } catch {
        return [];
      }
    });
  }
}
