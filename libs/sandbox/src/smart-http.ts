import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '@remit/kernel';
import type { Repository } from './repository.js';

const FLUSH = '0000';
const NO_COMMIT = '0'.repeat(40);

const packet = (line: string): string => (Buffer.byteLength(line) + 5).toString(16).padStart(4, '0') + `${line}\n`;

export const GIT_SERVICES = ['git-upload-pack', 'git-receive-pack'] as const;
export type GitService = (typeof GIT_SERVICES)[number];

export interface RefUpdate {
  readonly ref: string;
  /** Nothing if the ref is to be deleted. */
  readonly commit: string | undefined;
}

/** The first answer of git's HTTP protocol: the refs, and what the server can do. */
export async function advertise(repository: Repository, service: GitService): Promise<Buffer> {
  const heading = Buffer.from(packet(`# service=${service}`) + FLUSH);
  if (service === 'git-upload-pack') {
    return Buffer.concat([
      heading,
      await repository.run(['upload-pack', '--http-backend-info-refs', repository.folder]),
    ]);
  }
  const refs = (await repository.run(['show-ref', '--heads'])).toString().trim().split('\n');
  const lines = refs.map((line, index) => packet(index === 0 ? `${line}\0report-status ofs-delta` : line));
  return Buffer.concat([heading, Buffer.from(lines.join('') + FLUSH)]);
}

export async function uploadPack(repository: Repository, request: Buffer, response: Writable): Promise<void> {
  const git = repository.start(['upload-pack', '--stateless-rpc', repository.folder]);
  git.stdin.end(request);
  git.stderr.resume();
  await pipeline(git.stdout, response).catch(() => git.kill());
}

/** Stores a push's objects and returns what it asks for. It moves no ref: that is for a governed call to do. */
export async function receivePack(repository: Repository, request: Buffer): Promise<RefUpdate[]> {
  const updates: RefUpdate[] = [];
  let at = 0;
  for (let length: number; (length = parseInt(request.toString('latin1', at, at + 4), 16)) > 4; at += length) {
    const [, commit, ref] =
      /^\w{40} ([0-9a-f]{40}) ([^\0\n]+)/.exec(request.toString('utf8', at + 4, at + length)) ?? [];
    if (ref) updates.push({ ref, commit: commit === NO_COMMIT ? undefined : commit });
  }
  const pack = request.subarray(at + FLUSH.length);
  if (pack.length === 0) return updates;
  const git = repository.start(['index-pack', '--stdin', '--fix-thin', '--strict']);
  git.stdin.end(pack);
  for (const stream of [git.stdout, git.stderr]) stream.resume();
  await once(git, 'close');
  if (git.exitCode !== 0) throw new Refusal('invalid', 'git finds the pushed objects unsound. Run git fsck.');
  return updates;
}

/** What git prints for each ref: nothing if it moved, or else why not. */
export function pushReport(outcomes: readonly { ref: string; objection: string | undefined }[]): string {
  const lines = outcomes.map(({ ref, objection }) =>
    objection === undefined ? `ok ${ref}` : `ng ${ref} ${objection.replace(/\s+/g, ' ')}`,
  );
  return ['unpack ok', ...lines].map(packet).join('') + FLUSH;
}
