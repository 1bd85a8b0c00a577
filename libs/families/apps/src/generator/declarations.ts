import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Node, Program } from '@babel/types';
import { didYouMean, quote, Refusal } from '@remit/kernel';
import { LRUCache } from 'lru-cache';
import type { Snapshot } from '../code/snapshots.js';
import type { DeclaredInFile } from './generator.shapes.js';

/** Parsing holds up the server's one thread. */
const FILE_BYTES = 200_000;

/**
 * A value in an app's source, as far as it is spelt out. A name stands for the file that it is imported from, and a
 * call is an object with the keys `call` and `options`. Whatever would have to run is missing.
 */
export class Literal {
  constructor(private readonly value?: unknown) {}

  get text(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  get scalar(): string | number | boolean | undefined {
    return typeof this.value === 'number' || typeof this.value === 'boolean' ? this.value : this.text;
  }

  get isTrue(): boolean {
    return this.value === true;
  }

  get items(): Literal[] | undefined {
    return Array.isArray(this.value) ? this.value.map((item) => new Literal(item)) : undefined;
  }

  get texts(): string[] | undefined {
    return this.items?.flatMap(({ text }) => text ?? []);
  }

  get entries(): [string, Literal][] {
    return this.value instanceof Map ? [...this.value].map(([key, item]) => [String(key), new Literal(item)]) : [];
  }

  at(key: string): Literal {
    return new Literal(this.value instanceof Map ? this.value.get(key) : undefined);
  }
}

type Calls = Pick<DeclaredInFile, 'problem'> & { readonly calls: Literal };

/** One source file, with the first argument of each call that it exports, by the function's name. */
export type Declaration = DeclaredInFile & Calls;

const nameOf = (path: string): string => posix.parse(path).name;

function valueIn(node: Node | null | undefined, imports: ReadonlyMap<string, string>): unknown {
  switch (node?.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return node.value;
    case 'UnaryExpression':
      return node.operator === '-' && node.argument.type === 'NumericLiteral' ? -node.argument.value : undefined;
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return valueIn(node.expression, imports);
    case 'Identifier':
      return imports.get(node.name);
    case 'ArrayExpression':
      return node.elements.map((item) => valueIn(item, imports));
    case 'ObjectExpression':
      return new Map(
        node.properties.flatMap((property) => {
          if (property.type !== 'ObjectProperty' || property.computed) return [];
          const key = property.key.type === 'Identifier' ? property.key.name : valueIn(property.key, imports);
          return [[key, valueIn(property.value, imports)] as const];
        }),
      );
    case 'CallExpression':
      return new Map([
        ['call', node.callee.type === 'Identifier' ? node.callee.name : undefined],
        ['options', valueIn(node.arguments[0], imports)],
      ]);
    default:
      return undefined;
  }
}

function callsIn({ body }: Program): Literal {
  const [imports, calls] = [new Map<string, string>(), new Map<string, unknown>()];
  for (const node of body) {
    if (node.type === 'ImportDeclaration') {
      for (const { local } of node.specifiers) imports.set(local.name, nameOf(node.source.value));
    }
    if (node.type !== 'ExportNamedDeclaration' || node.declaration?.type !== 'VariableDeclaration') continue;
    for (const { init } of node.declaration.declarations) {
      if (init?.type !== 'CallExpression' || init.callee.type !== 'Identifier' || calls.has(init.callee.name)) continue;
      calls.set(init.callee.name, valueIn(init.arguments[0], imports));
    }
  }
  return new Literal(calls);
}

const unreadable = (problem: string): Calls => ({ calls: new Literal(), problem });

async function parsed(path: string, source: Buffer): Promise<Calls> {
  const { parse } = await import('@babel/parser');
  try {
    const plugins = path.endsWith('x') ? (['typescript', 'jsx'] as const) : (['typescript'] as const);
    return { calls: callsIn(parse(source.toString(), { sourceType: 'module', plugins: [...plugins] }).program) };
  } catch (error) {
    return unreadable(String(error));
  }
}

const byBlob = new LRUCache<string, Calls>({ maxSize: 20 * 2 ** 20 });

/** The files of a folder that export a call of one of these functions. They are parsed, and never run. */
export async function declarationsIn(
  { repository, head }: Snapshot,
  folder: string,
  functions: readonly string[],
): Promise<Declaration[]> {
  const files = [...(await repository.tree(head))].filter(
    ([path]) => posix.dirname(path) === folder && /\.tsx?$/.test(path),
  );
  const known = new Map(files.map(([path, { blob }]) => [path, byBlob.get(`${blob} ${path}`)]));
  const sources = await repository.read(files.filter(([path, { size }]) => !known.get(path) && size <= FILE_BYTES));
  const declarations: Declaration[] = [];
  for (const [file, { blob, size }] of files) {
    const source = sources.get(file);
    const read = source ? await parsed(file, source) : (known.get(file) ?? unreadable('It is larger than 200 KB.'));
    if (source) {
      byBlob.set(`${blob} ${file}`, read, { size: size + 1 });
      await setImmediate();
    }
    const declares = read.calls.entries.some(([name]) => functions.includes(name));
    if (declares || read.problem) declarations.push({ name: nameOf(file), file, ...read });
  }
  return declarations;
}

const bare = (name: string): string => name.toLowerCase().replace(/[ _-]/g, '');

/** Finds a thing by any spelling of its name that a generator would take. */
export function named<Thing>(
  kind: string,
  wanted: string,
  all: readonly Thing[],
  namesOf: (thing: Thing) => string[],
): Thing {
  const found = all.find((thing) => namesOf(thing).some((name) => bare(name) === bare(wanted)));
  if (found) return found;
  const hint = didYouMean(wanted, all.flatMap(namesOf)) || ` Make one with app_${kind}_create.`;
  throw new Refusal('not_found', `The branch has no ${kind} ${quote(wanted)}.${hint}`);
}
