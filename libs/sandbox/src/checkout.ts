import { lstatSync, writeFileSync, type Stats } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import ignore from 'ignore';
import { handOver, remove, sharedFolder, walk, type Found } from './files.js';
import { checkFiles, foldersOf, objectionTo } from './paths.js';
import { blobOf, EXECUTABLE, PLAIN, type Edits, type Repository, type Tree } from './repository.js';

/** Unlike the time of modification, a process cannot set the time of change. */
const stampOf = ({ ino, size, ctimeMs }: Stats): string => `${ino} ${size} ${ctimeMs}`;

const modeOf = ({ mode }: Stats): string => (mode & 0o100 ? EXECUTABLE : PLAIN);

/**
 * A folder with a commit's files, for confined code to work in. Remit touches it only while nothing runs there,
 * and never through a link.
 */
export class Checkout {
  /** What was written where, so that a file that nobody has touched is not written again. */
  private readonly written = new Map<string, string>();
  private tree: Tree = new Map();

  /** @param kept A folder in it that is not the commit's, and stays from one use to the next. */
  constructor(
    private readonly repository: Repository,
    readonly folder: string,
    private readonly kept?: string,
  ) {}

  /** Makes the folder hold this commit's files and nothing else. */
  async reset(commit: string): Promise<void> {
    this.tree = await this.repository.tree(commit);
    const intact = await this.prune().catch(async () => {
      await remove(this.folder);
      return this.prune();
    });
    const missing = [...this.tree].filter(([path]) => !intact.has(path));
    for (const folder of new Set(missing.flatMap(([path]) => foldersOf(path)))) sharedFolder(join(this.folder, folder));
    for (const [path, content] of await this.repository.read(missing)) {
      const file = join(this.folder, path);
      writeFileSync(file, content, { flag: 'wx', mode: this.tree.get(path)?.mode === EXECUTABLE ? 0o755 : 0o644 });
      handOver(file);
      this.written.set(path, this.fingerprint({ path, stats: lstatSync(file) }));
    }
  }

  /** How the folder differs from its commit, and the paths that cannot be committed, such as links. */
  async changes(): Promise<{ edits: Edits; leftOut: string[] }> {
    const rules = await this.repository.read([...this.tree].filter(([path]) => path === '.gitignore'));
    const ignored = ignore({ allowRelativePaths: true }).add(
      ['node_modules', rules.get('.gitignore')?.toString() ?? ''].join('\n'),
    );
    const folders = this.folders();
    const leftOut: string[] = [];
    const found = await walk(this.folder, ({ path, stats }) => {
      const tracked = this.tree.has(path) || folders.has(path);
      if (!tracked && ignored.ignores(stats.isDirectory() ? `${path}/` : path)) return true;
      const unfit = objectionTo(path) !== undefined || !(stats.isFile() || stats.isDirectory());
      if (unfit) leftOut.push(path);
      return unfit;
    });
    const files = new Map(found.filter(({ stats }) => stats.isFile()).map(({ path, stats }) => [path, stats]));
    checkFiles(new Map([...files].map(([path, stats]) => [path, { size: stats.size, mode: modeOf(stats) }])));

    const edits = new Map<string, { content: Buffer; mode: string } | null>();
    for (const path of this.tree.keys()) if (!files.has(path)) edits.set(path, null);
    for (const [path, stats] of files) {
      if (this.written.get(path) === this.fingerprint({ path, stats })) continue;
      const [content, mode, before] = [await readFile(join(this.folder, path)), modeOf(stats), this.tree.get(path)];
      if (before?.blob !== blobOf(content) || before.mode !== mode) edits.set(path, { content, mode });
    }
    return { edits, leftOut: leftOut.sort() };
  }

  /** Removes whatever is not as the commit has it, and returns the files that are. */
  private async prune(): Promise<Set<string>> {
    const folders = this.folders();
    const strays: string[] = [];
    const fitting = await walk(sharedFolder(this.folder), (found) => {
      const { path, stats } = found;
      if (path === this.kept && stats.isDirectory()) return true;
      const fits = stats.isDirectory() ? folders.has(path) : this.written.get(path) === this.fingerprint(found);
      if (!fits) strays.push(path);
      return !fits;
    });
    await Promise.all(strays.map((path) => remove(join(this.folder, path))));
    return new Set(fitting.map(({ path }) => path));
  }

  private folders(): Set<string> {
    return new Set([...this.tree.keys()].flatMap(foldersOf));
  }

  private fingerprint({ path, stats }: Found): string {
    const entry = this.tree.get(path);
    return `${entry?.blob ?? ''} ${entry?.mode ?? ''} ${stampOf(stats)}`;
  }
}
