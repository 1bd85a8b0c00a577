import type { Performance } from '@remit/pipeline';
import type { Draft } from '@remit/sandbox';
import type { Snapshot } from './snapshots.js';

const trailerOf = ({ execId }: Performance): string => `Remit-Exec: ${execId}`;

/** The commit that this exec made before a crash, if it did. */
export async function committedBefore(
  { repository, head }: Snapshot,
  performance: Performance,
): Promise<string | undefined> {
  return performance.repeated ? repository.commitSaying(head, trailerOf(performance)) : undefined;
}

/** Commits in the name of the person behind an exec, and so that a second try can tell. */
export function commitFor(
  { repository, head }: Snapshot,
  performance: Performance,
  draft: Pick<Draft, 'ref' | 'edits' | 'message'> & Partial<Draft>,
): Promise<string> {
  performance.signal.throwIfAborted();
  const message = `${draft.message}\n\n${trailerOf(performance)}\n`;
  return repository.commit({ parents: [head], author: performance.caller.person, ...draft, message });
}
