import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** What each changed file held before, so that a generator that fails can put it all back. */
const before = new Map<string, Buffer | undefined>();

export const read = (path: string): string => readFileSync(path, 'utf8');

export const filesIn = (folder: string): string[] =>
  existsSync(folder)
    ? readdirSync(folder)
        .sort()
        .map((file) => `${folder}/${file}`)
    : [];

function put(path: string, content: string | Buffer | undefined): void {
  if (content === undefined) rmSync(path, { force: true });
  else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** Without a content it removes the file. */
export function write(path: string, content: string | undefined): void {
  if (!before.has(path)) before.set(path, existsSync(path) ? readFileSync(path) : undefined);
  put(path, content);
}

export const remove = (path: string): void => write(path, undefined);

export function undoAll(): void {
  for (const [path, content] of before) put(path, content);
}

/** Formats the files that were written, and sorts their imports. */
export function formatAll(): void {
  const paths = [...before.keys()].filter((path) => /\.(tsx?|json)$/.test(path) && existsSync(path));
  if (paths.length > 0) Bun.spawnSync(['biome', 'check', '--write', '--linter-enabled=false', ...paths]);
}
