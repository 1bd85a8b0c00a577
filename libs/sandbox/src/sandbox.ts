import type { Readable, Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { Confined, type Confinement } from './confined.js';
import { diskMb } from './files.js';
import type { Programs } from './programs.js';

export const SANDBOX_LIMITS = { seconds: 120, memoryMb: 2048, diskMb: 2048, outputBytes: 10 * 2 ** 20 } as const;

const KEPT_BYTES = 32 * 1024;
const WATCH_MS = 100;
const DISK_WATCH_MS = 1000;

export interface Job extends Confinement {
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  /** The folder whose size is limited. */
  readonly quota?: string;
  /** Takes over its standard input and output, and may end it. Only its standard error is then kept. */
  readonly talk?: (input: Writable, output: Readable, stop: () => void) => void;
}

export interface Finished {
  readonly exitCode: number;
  /** The end of what it printed, and then the limit that stopped it, if one did. */
  readonly output: string;
  readonly stopped: boolean;
}

/** Runs a confined command to its end, or to the first limit that it passes. */
export async function runConfined(programs: Programs, job: Job): Promise<Finished> {
  const { seconds = SANDBOX_LIMITS.seconds, signal, quota, talk } = job;
  signal?.throwIfAborted();
  const confined = new Confined(programs, job);
  const seen: { tail: Buffer; bytes: number; limit?: string } = { tail: Buffer.alloc(0), bytes: 0 };
  const stop = (limit: string): void => {
    seen.limit ??= limit;
    void confined.kill();
  };
  const count = ({ length }: Buffer): void => {
    if ((seen.bytes += length) > SANDBOX_LIMITS.outputBytes) stop('it printed more than 10 MB');
  };
  const keep = (chunk: Buffer): void => {
    seen.tail = Buffer.concat([seen.tail, chunk]).subarray(-KEPT_BYTES);
    count(chunk);
  };
  const watch = (): void => {
    if (signal?.aborted) stop('it was cancelled');
    if (confined.memoryMb() > SANDBOX_LIMITS.memoryMb) stop('it used more than 2 GB of memory');
  };
  const watchDisk = async (): Promise<void> => {
    if (quota && (await diskMb(quota)) > SANDBOX_LIMITS.diskMb) stop('it used more than 2 GB of disk');
  };
  if (talk) talk(confined.stdin, confined.stdout, () => void confined.kill());
  else confined.stdin.end();
  confined.stdout.on('data', talk ? count : keep);
  confined.stderr.on('data', keep);
  const timers = [
    setTimeout(() => stop(`it ran for more than ${seconds} s`), seconds * 1000),
    setInterval(watch, WATCH_MS),
    setInterval(() => void watchDisk(), DISK_WATCH_MS),
  ];
  const exitCode = await confined.exited;
  timers.forEach(clearTimeout);
  signal?.throwIfAborted();

  const printed = stripVTControlCharacters(seen.tail.toString()).replaceAll('\0', '');
  const before = seen.tail.length === KEPT_BYTES ? '[Earlier output is left out.]\n' : '';
  const after = seen.limit ? `\n[Stopped: ${seen.limit}.]` : '';
  return { exitCode: seen.limit ? 137 : exitCode, output: before + printed + after, stopped: seen.limit !== undefined };
}
