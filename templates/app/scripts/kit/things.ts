import { existsSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { camelCase, pascalCase } from 'change-case';
import type { Parts } from '../../lib/parts';
import { filesIn, remove, write } from './files';
import { Problem, quote } from './problem';
import { Declaration } from './source';

const PARTS = new Declaration('src/parts.ts', 'parts');

export function addPart(list: keyof Parts, name: string, path: string): void {
  PARTS.import(name, path.replace(/^src/, '.').replace(/\.tsx?$/, ''));
  PARTS.append([list], name);
}

export function removePart(list: keyof Parts, name: string): void {
  PARTS.drop([list], (item) => item === name);
  PARTS.unimport(name);
}

type Kind = 'model' | 'namespace' | 'page' | 'schedule' | 'webhook';

const bare = (name: string): string => name.toLowerCase().replace(/[ _-]/g, '');

/** A model, namespace, page, schedule or webhook. Each is one file, such as src/models/ticket.ts with `ticketModel`. */
export class Thing extends Declaration {
  readonly test: string;

  private constructor(
    private readonly kind: Kind,
    readonly key: string,
  ) {
    super(
      `src/${kind}s/${key}.${kind === 'page' ? 'tsx' : 'ts'}`,
      camelCase(key, { mergeAmbiguousCharacters: true }) + pascalCase(kind),
    );
    this.test = `test/${kind}s/${key}.test.ts`;
  }

  static all(kind: Kind): Thing[] {
    return filesIn(`src/${kind}s`)
      .map((path) => new Thing(kind, basename(path, extname(path))))
      .filter(({ path }) => existsSync(path));
  }

  /** One that does not exist yet. */
  static fresh(kind: Kind, key: string): Thing {
    const other = Thing.all(kind).find((thing) => bare(thing.key) === bare(key));
    if (other)
      throw new Problem('taken', `There is a ${kind} ${quote(other.key)} already. Change it, or choose another name.`);
    return new Thing(kind, key);
  }

  /** By any of these spellings of its name. */
  static named(kind: Kind, ...names: string[]): Thing {
    const all = Thing.all(kind);
    const [thing] = names.flatMap((name) => all.filter(({ key }) => bare(key) === bare(name)));
    if (thing) return thing;
    const known = all.length > 0 ? `The ${kind}s are: ${all.map(({ key }) => key).join(', ')}.` : 'Create it first.';
    throw new Problem('not_found', `There is no ${kind} ${quote(names[0])}. ${known}`);
  }

  /** How a file beside it, in another of these folders, and a test, import it. */
  get from(): { source: string; test: string } {
    return { source: `../${this.kind}s/${this.key}`, test: `../../src/${this.kind}s/${this.key}` };
  }

  /** Its value, as it was when it was first loaded. */
  async load<Value>(): Promise<Value> {
    const value = (await import(resolve(this.path)))[this.name];
    if (value === undefined) throw new Problem('invalid', `${this.path} does not export ${this.name}.`);
    return value;
  }

  create(list: keyof Parts, source: string, test?: string, part = this.name): void {
    write(this.path, source);
    if (test) write(this.test, test);
    addPart(list, part, this.path);
  }

  remove(list: keyof Parts): string {
    for (const path of [this.path, this.test]) remove(path);
    removePart(list, this.name);
    return `Removed the ${this.kind} ${this.key}.`;
  }
}
