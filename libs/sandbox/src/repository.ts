import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Installed } from '@remit/platform';
import { LRUCache } from 'lru-cache';
import { checkFiles, foldersOf } from './paths.js';

export const PLAIN = '100644';
export const EXECUTABLE = '100755';

export interface Entry {
  readonly mode: string;
  readonly blob: string;
  readonly size: number;
}

/** A commit's files, by path. */
export type Tree = ReadonlyMap<string, Entry>;

/** New contents by path. Null removes the file. */
export type Edits = ReadonlyMap<string, { readonly content: Buffer; readonly mode?: string } | null>;

export interface Draft {
  readonly ref: string;
  readonly parents: readonly string[];
  /** The files to start from, if not the first parent's. */
  readonly tree?: string;
  readonly edits: Edits;
  readonly message: string;
  readonly author: { readonly name: string | null; readonly email: string };
  readonly at?: Date;
}

// Refs are never packed, so reading one takes no process.
const SETTINGS = ['gc.auto=0', 'core.fsync=committed,reference', 'core.hooksPath=/dev/null'].flatMap((s) => ['-c', s]);

const trees = new LRUCache<string, Tree>({ maxSize: 50_000, sizeCalculation: (tree) => tree.size + 1 });

/** Small files that were read or written lately. Each run of git costs a process, and an edit would need several. */
const blobs = new LRUCache<string, Buffer>({
  maxSize: 8 * 2 ** 20,
  maxEntrySize: 2 ** 16,
  sizeCalculation: ({ length }) => length + 200,
});

export const blobOf = (content: Buffer): string =>
  hash('sha1', Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]));

const inGitOrder = ([a]: [string, Entry], [b]: [string, Entry]): number =>
  Buffer.compare(Buffer.from(a), Buffer.from(b));

const data = (content: Buffer): Buffer[] => [Buffer.from(`data ${content.length}\n`), content, Buffer.from('\n')];

/** A bare git repository. git never sees a checkout, so nothing that confined code writes can configure it. */
export class Repository {
  constructor(
    private readonly git: Installed,
    readonly folder: string,
  ) {}

  async init(): Promise<void> {
    mkdirSync(this.folder, { recursive: true });
    await this.run(['init', '--quiet', '--bare', '--template=', '--initial-branch=main']);
  }

  start(args: readonly string[], env: Readonly<Record<string, string>> = {}): ChildProcessWithoutNullStreams {
    const own = { GIT_DIR: this.folder, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
    const child = spawn(this.git.path, [...SETTINGS, ...args], { env: { ...this.git.env, ...own, ...env } });
    child.stdin.on('error', () => undefined);
    return child;
  }

  /** @param answers The exit codes that are answers and not failures. */
  async run(args: readonly string[], input?: Buffer | string, answers = [0]): Promise<Buffer> {
    const child = this.start(args);
    child.stdin.end(input);
    const [output, errors] = await Promise.all([buffer(child.stdout), buffer(child.stderr), once(child, 'close')]);
    if (!answers.includes(child.exitCode ?? -1)) throw new Error(`git ${args[0] ?? ''}: ${errors.toString().trim()}`);
    return output;
  }

  find(ref: string): string | undefined {
    try {
      return readFileSync(join(this.folder, ref), 'utf8').trim();
    } catch {
      return undefined;
    }
  }

  head(ref: string): string {
    const commit = this.find(ref);
    if (commit === undefined) throw new Error(`${this.folder} has no ${ref}.`);
    return commit;
  }

  point(ref: string, commit: string): void {
    if (this.find(ref) === commit) return;
    const [file, draft] = [join(this.folder, ref), join(this.folder, 'DRAFT_REF')];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, `${commit}\n`, { flush: true });
    renameSync(draft, file);
  }

  drop(ref: string): void {
    rmSync(join(this.folder, ref), { force: true });
    try {
      for (const folder of foldersOf(ref).slice(2).reverse()) rmdirSync(join(this.folder, folder));
    } catch {
      // Another ref still lives in that folder.
    }
  }

  async tree(commit: string): Promise<Tree> {
    const key = `${this.folder} ${commit}`;
    const known = trees.get(key);
    if (known) return known;
    const listing = (await this.run(['ls-tree', '-rlz', commit])).toString();
    const tree = new Map<string, Entry>();
    for (const [, mode = '', blob = '', size, path = ''] of listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)) {
      tree.set(path, { mode, blob, size: Number(size) });
    }
    trees.set(key, tree);
    return tree;
  }

  /** The contents of some files, by path. */
  async read(files: Iterable<readonly [string, Entry]>): Promise<Map<string, Buffer>> {
    const wanted = [...files].map(([path, entry]) => ({
      path,
      ...entry,
      known: blobs.get(`${this.folder} ${entry.blob}`),
    }));
    const missing = wanted.flatMap(({ known, blob }) => (known ? [] : `${blob}\n`)).join('');
    const all = missing ? await this.run(['cat-file', '--batch='], missing) : Buffer.alloc(0);
    // Each comes after an empty header line, and before a line break.
    let end = -1;
    const next = (blob: string, size: number): Buffer => this.remember(blob, all.subarray(end + 2, (end += size + 2)));
    return new Map(wanted.map(({ path, blob, size, known }) => [path, known ?? next(blob, size)]));
  }

  /** Makes a commit and moves the ref to it, unless the files would be past the limits. */
  async commit({ ref, parents, tree, edits, message, author, at = new Date() }: Draft): Promise<string> {
    const base = tree ?? parents[0];
    const files = await this.afterEdits(base, edits);
    const person = [author.name ?? author.email, author.email].map((part) => part.replace(/[<>\p{Cc}]/gu, ''));
    const script = [
      `commit ${ref}\ncommitter ${person.join(' <')}> ${Math.floor(at.getTime() / 1000)} +0000\n`,
      ...data(Buffer.from(message.replaceAll('\0', ''))),
      ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${parent}\n`),
      ...(tree ? [`M 040000 ${tree} ""\n`] : []),
      ...[...edits].flatMap(([path, edit]) => (edit ? [] : `D ${JSON.stringify(path)}\n`)),
      ...[...edits].flatMap(([path, edit]) =>
        edit ? [`M ${files.get(path)?.mode ?? PLAIN} inline ${JSON.stringify(path)}\n`, ...data(edit.content)] : [],
      ),
      'done\n',
    ];
    // Callers take turns at a ref, so a lock can only be one that a crash left.
    rmSync(join(this.folder, `${ref}.lock`), { force: true });
    await this.run(['fast-import', '--quiet', '--done'], Buffer.concat(script.map((part) => Buffer.from(part))));
    const commit = this.head(ref);
    trees.set(`${this.folder} ${commit}`, new Map([...files].sort(inGitOrder)));
    for (const [path, edit] of edits) if (edit) this.remember(files.get(path)?.blob ?? '', edit.content);
    return commit;
  }

  /** The files that edits would leave. It refuses those that `commit` would. */
  async afterEdits(base: string | undefined, edits: Edits): Promise<Map<string, Entry>> {
    const files = new Map(base === undefined ? [] : await this.tree(base));
    for (const [path, edit] of edits) {
      const mode = edit?.mode ?? files.get(path)?.mode ?? PLAIN;
      if (edit) files.set(path, { mode, blob: blobOf(edit.content), size: edit.content.length });
      else files.delete(path);
    }
    checkFiles(files);
    return files;
  }

  async isCommit(id: string): Promise<boolean> {
    return (await this.run(['cat-file', '--batch-check=%(objecttype)'], `${id}\n`)).toString() === 'commit\n';
  }

  /** The latest commit that both descend from, if both exist and there is one. */
  async forkOf(one: string, other: string): Promise<string | undefined> {
    if (one === other) return one;
    return (await this.run(['merge-base', one, other], '', [0, 1, 128])).toString().trim() || undefined;
  }

  /** Merges two commits in memory. Files that conflict have markers in the tree. */
  async merge(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] }> {
    const said = await this.run(
      ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs],
      '',
      [0, 1],
    );
    const [tree = '', ...conflicts] = said.toString().split('\0').filter(Boolean);
    return { tree, conflicts };
  }

  /** The ref's commit whose message has this text, if there is one. */
  async commitSaying(ref: string, text: string): Promise<string | undefined> {
    return (
      (await this.run(['rev-list', '-1', '--fixed-strings', `--grep=${text}`, ref])).toString().trim() || undefined
    );
  }

  /** Copies in a commit of another repository, with its history. */
  async borrow(source: Repository, commit: string): Promise<void> {
    await this.run(
      ['unpack-objects', '-q'],
      await source.run(['pack-objects', '-q', '--revs', '--stdout'], `${commit}\n`),
    );
  }

  /** The lines of a commit's text files that have the keyword, in any letter case. */
  async grep(commit: string, keyword: string): Promise<{ path: string; line: number; text: string }[]> {
    const said = await this.run(['grep', '-znIiF', '--max-count=200', '-f', '-', commit], keyword, [0, 1]);
    return [...said.toString().matchAll(/\w{40}:([^\0]+)\0(\d+)\0([^\n]*)\n/g)].map(
      ([, path = '', line, text = '']) => ({
        path,
        line: Number(line),
        text,
      }),
    );
  }

  private remember(blob: string, content: Buffer): Buffer {
    // A copy, since a slice would keep all that it was cut from.
    if (content.length < blobs.maxEntrySize) blobs.set(`${this.folder} ${blob}`, Buffer.from(content));
    return content;
  }
}
