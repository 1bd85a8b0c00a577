import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

function tar(folder: string, ...args: string[]): { child: ChildProcessWithoutNullStreams; failure: Promise<string> } {
  const child = spawn('tar', ['-C', folder, '--numeric-owner', ...args]);
  const failure = Promise.all([text(child.stderr), once(child, 'close')]).then(
    ([said]) => (child.exitCode === 0 ? '' : `tar failed in ${folder}: ${said.trim()}`),
    String,
  );
  return { child, failure };
}

/** A folder as a tar stream, with exact times. It follows no link, and fails if a file changes while it is read. */
export function packed(folder: string, names: readonly string[] = ['.']): Readable {
  async function* chunks(): AsyncGenerator<Buffer> {
    const { child, failure } = tar(folder, '--format=posix', '-cf', '-', '--', ...names);
    yield* child.stdout;
    if (await failure) throw new Error(await failure);
  }
  return Readable.from(chunks(), { objectMode: false });
}

export async function unpack(archive: Readable, folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const { child, failure } = tar(folder, '--ignore-zeros', '-xpf', '-');
  const [sent] = await Promise.allSettled([pipeline(archive, child.stdin)]);
  if (await failure) throw new Error(await failure);
  if (sent.status === 'rejected') throw sent.reason;
}
