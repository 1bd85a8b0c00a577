// The type checker knows which `title` in the app's code is a ticket's, where a search for the word would not.
import type { Node } from '@babel/types';
import { Problem } from '../kit/problem';
import { nodesIn, programOf, splice } from '../kit/source';

interface Complaint {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

function complaints(): Complaint[] {
  const { stdout, stderr, success } = Bun.spawnSync(['tsc', '--pretty', 'false']);
  const found = [...stdout.toString().matchAll(/^(.+?)\((\d+),(\d+)\): error .*/gm)];
  if (!success && found.length === 0) throw new Error(`tsc failed: ${stdout}${stderr}`);
  return found.map(([text, path = '', line, column]) => ({
    path,
    line: Number(line),
    column: Number(column) - 1,
    text,
  }));
}

const inUse = (name: string, left: Complaint[]): Problem =>
  new Problem(
    'in_use',
    `Without ${name}, the app's types do not check. Put this right first:\n${left
      .slice(0, 10)
      .map(({ text }) => text)
      .join('\n')}`,
  );

/** Refuses while code still uses an attribute that its model has lost. */
export function checkUnused(name: string): void {
  const left = complaints();
  if (left.length > 0) throw inUse(name, left);
}

function renamed(node: Node, from: string, to: string): string | undefined {
  if (node.type === 'ObjectProperty' && node.shorthand && renamed(node.key, from, to)) {
    return node.value.type === 'Identifier' ? `${to}: ${from}` : undefined;
  }
  if (node.type === 'StringLiteral' && node.value === from) return `'${to}'`;
  return node.type === 'Identifier' && node.name === from ? to : undefined;
}

/** Returns false if there is no use of the name at the place of the complaint. */
function mend({ path, line, column }: Complaint, from: string, to: string): boolean {
  for (const node of nodesIn(programOf(path))) {
    const text = node.loc?.start.line === line && node.loc.start.column === column && renamed(node, from, to);
    if (!text) continue;
    splice(path, node.start, node.end, text);
    return true;
  }
  return false;
}

/** Follows the renaming of an attribute through the app's code. */
export function renameUses(from: string, to: string): void {
  for (;;) {
    // From the end, so that an edit moves no place that is still to come.
    const all = complaints().sort((a, b) => b.line - a.line || b.column - a.column);
    const left = all.filter((complaint) => !mend(complaint, from, to));
    if (left.length === 0) return;
    if (left.length === all.length) throw inUse(from, left);
  }
}
