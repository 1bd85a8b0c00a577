import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { walk } from './files.js';

/** The files of a template, by their paths in a repository. A later folder's replace an earlier one's. */
export async function templateFiles(...folders: string[]): Promise<Map<string, { content: Buffer }>> {
  const files = new Map<string, { content: Buffer }>();
  for (const folder of folders) {
    for (const { path, stats } of await walk(folder, (found) => /^(\.git|node_modules|dist)$/.test(found.path))) {
      // npm leaves files named .gitignore out of a package.
      const name = path === 'gitignore' ? '.gitignore' : path;
      if (stats.isFile()) files.set(name, { content: await readFile(join(folder, path)) });
    }
  }
  return files;
}
