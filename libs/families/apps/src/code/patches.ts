import type { Written } from '@remit/database';
import type { Action } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Edits, Repository, Tree } from '@remit/sandbox';
import { planned } from '../runner/outside-tool.js';

/** Decided by name, since a stray byte in a comment must not hide code from whoever approves it. */
const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|pdf|zip|gz|wasm|mp[34]|webm)$/i;
const PATCH_CHARACTERS = 200_000;

export interface FileChange {
  readonly path: string;
  readonly action: Action;
  readonly patch: string;
}

/** Shows the characters that can make code read otherwise than it runs. */
const visible = (text: string): string =>
  text.replace(
    /[\0\u2028\u2029\u202a-\u202e\u2066-\u2069]|\r(?!\n)/g,
    (odd) => `<U+${odd.charCodeAt(0).toString(16).padStart(4, '0')}>`,
  );

async function patchOf(path: string, before: Buffer | undefined, after: Buffer | undefined): Promise<string> {
  if (MEDIA.test(path)) return `@@ ${before?.length ?? 0} bytes before, ${after?.length ?? 0} after @@`;
  const { structuredPatch } = await import('diff');
  const [old = '', next = ''] = [before?.toString(), after?.toString()];
  const all = (sign: string, text: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
      : [];
  const lines = structuredPatch('', '', old, next, '', '', { context: 3, maxEditLength: 1000 })?.hunks.flatMap(
    (hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines],
  ) ?? ['@@ the whole file @@', ...all('-', old), ...all('+', next)];
  const patch = visible(lines.join('\n'));
  if (patch.length <= PATCH_CHARACTERS) return patch;
  return `@@ Too long to show whole: read the rest in the file @@\n${patch.slice(0, PATCH_CHARACTERS).toWellFormed()}`;
}

/** What edits do to a commit's files. */
export async function changesBy(repository: Repository, tree: Tree, edits: Edits): Promise<FileChange[]> {
  const before = await repository.read([...tree].filter(([path]) => edits.has(path)));
  const changes: FileChange[] = [];
  for (const [path, edit] of edits) {
    const action = edit ? (before.has(path) ? 'update' : 'create') : 'archive';
    changes.push({ path, action, patch: await patchOf(path, before.get(path), edit?.content) });
  }
  return changes;
}

export function differing(before: Tree, after: Tree): string[] {
  const differs = (path: string): boolean =>
    before.get(path)?.blob !== after.get(path)?.blob || before.get(path)?.mode !== after.get(path)?.mode;
  return [...new Set([...before.keys(), ...after.keys()])].filter(differs).sort();
}

/** How two commits' files differ, in all paths or in some. */
export async function changesBetween(
  repository: Repository,
  before: Tree,
  after: Tree,
  paths = differing(before, after),
): Promise<FileChange[]> {
  const wanted = new Set(paths);
  const contents = await repository.read([...after].filter(([path]) => wanted.has(path)));
  const edits = paths.map((path) => {
    const content = contents.get(path);
    return [path, content ? { content } : null] as const;
  });
  return changesBy(repository, before, new Map(edits));
}

export const plannedFiles = (call: Call, changes: readonly FileChange[], kind = 'file'): Written[] =>
  changes.map(({ action, path, patch }) => planned(call, action, kind, path, { patch }));
