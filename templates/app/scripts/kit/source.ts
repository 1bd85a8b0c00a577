import { parse } from '@babel/parser';
import type { ArrayExpression, Node, ObjectExpression, ObjectProperty, Program } from '@babel/types';
import { read, write } from './files';
import { Problem } from './problem';

type List = ArrayExpression | ObjectExpression;

const itemsOf = (list: List): Node[] =>
  list.type === 'ArrayExpression' ? list.elements.filter((item) => item !== null) : list.properties;

const keyOf = ({ key }: ObjectProperty) =>
  key.type === 'Identifier' ? key.name : key.type === 'StringLiteral' && key.value;

const propertyIn = (object: ObjectExpression, key: string) =>
  object.properties.filter((node) => node.type === 'ObjectProperty').find((node) => keyOf(node) === key);

export function programOf(path: string): Program {
  try {
    return parse(read(path), {
      sourceType: 'module',
      plugins: path.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'],
    }).program;
  } catch (error) {
    throw new Problem('invalid', `${path} cannot be read. ${error}`);
  }
}

/** Every node under this one, parents first. */
export function* nodesIn(node: Node): Generator<Node> {
  yield node;
  for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') yield* nodesIn(child);
}

export function splice(path: string, start: number | null | undefined, end: number | null | undefined, text: string) {
  const source = read(path);
  write(path, source.slice(0, start ?? 0) + text + source.slice(end ?? 0));
}

/**
 * The object literal of `export const name = { ... }` or `export const name = define({ ... })`. An edit changes only
 * the characters that it has to, so whatever was written by hand stays. Values are addressed by a list of keys.
 */
export class Declaration {
  constructor(
    readonly path: string,
    readonly name: string,
  ) {}

  /** A value's source, if it is there. */
  text(...keys: string[]): string | undefined {
    const node = this.find(keys);
    return node && this.sourceOf(node);
  }

  /** The sources of an array's items. */
  items(...keys: string[]): string[] {
    return this.find(keys) ? itemsOf(this.list(keys)).map((item) => this.sourceOf(item)) : [];
  }

  set(keys: string[], text: string): void {
    const node = this.find(keys);
    if (node) splice(this.path, node.start, node.end, text);
    else this.append(keys.slice(0, -1), `${keys.at(-1)}: ${text}`);
  }

  /** Adds an item to an array, which it makes if need be, or a property to an object. */
  append(keys: string[], text: string): void {
    if (!this.find(keys)) this.set(keys, '[]');
    const list = this.list(keys);
    const [last, end] = [itemsOf(list).at(-1), (list.end ?? 0) - 1];
    splice(this.path, end, end, `${text},`);
    if (last && !list.extra?.trailingComma) splice(this.path, last.end, last.end, ',');
  }

  /** Takes out of an array the items whose source passes the test. */
  drop(keys: string[], unwanted: (text: string) => boolean): void {
    if (!this.find(keys)) return;
    for (const item of itemsOf(this.list(keys)).reverse()) if (unwanted(this.sourceOf(item))) this.cut(item);
  }

  delete(keys: string[]): void {
    this.cut(this.property(keys));
  }

  rename(keys: string[], key: string): void {
    const { key: node, shorthand } = this.property(keys);
    splice(this.path, node.start, node.end, shorthand ? `${key}: ${this.sourceOf(node)}` : key);
  }

  import(name: string, from: string): void {
    if (this.importOf(name)) return;
    const last = programOf(this.path).body.findLast(({ type }) => type === 'ImportDeclaration');
    splice(this.path, last?.end, last?.end, `\nimport { ${name} } from '${from}';\n`.slice(0, last ? -1 : undefined));
  }

  /** Takes an import out, unless the file still uses it. */
  unimport(name: string): void {
    const [found, program] = [this.importOf(name), programOf(this.path)];
    const code = program.body.filter(({ type }) => type !== 'ImportDeclaration').flatMap((node) => [...nodesIn(node)]);
    if (!found || code.some((node) => node.type === 'Identifier' && node.name === name)) return;
    this.cut(
      found.specifiers.length > 1 ? (found.specifiers.find(({ local }) => local.name === name) ?? found) : found,
    );
  }

  private importOf(name: string) {
    return programOf(this.path)
      .body.filter((node) => node.type === 'ImportDeclaration')
      .find(({ specifiers }) => specifiers.some(({ local }) => local.name === name));
  }

  private sourceOf({ start, end }: Node): string {
    return read(this.path).slice(start ?? 0, end ?? 0);
  }

  /** Removes a node with its comma, and its line if it had one to itself. */
  private cut({ start, end }: Node): void {
    const [before, after] = [
      read(this.path).slice(0, start ?? 0),
      read(this.path)
        .slice(end ?? 0)
        .replace(/^\s*,/, ''),
    ];
    write(this.path, (/^[ \t]*\r?\n/.test(after) ? before.replace(/\r?\n[ \t]*$/, '') : before) + after);
  }

  private find(keys: string[]): Node | undefined {
    const variable = [...nodesIn(programOf(this.path))]
      .filter((node) => node.type === 'VariableDeclarator')
      .find(({ id }) => id.type === 'Identifier' && id.name === this.name);
    let node: Node | undefined = variable?.init ? [...nodesIn(variable.init)].find(isObject) : undefined;
    if (!node) throw this.unfit([]);
    for (const key of keys) node = node && isObject(node) ? propertyIn(node, key)?.value : undefined;
    return node;
  }

  private list(keys: string[]): List {
    const node = this.find(keys);
    if (node?.type === 'ArrayExpression' || node?.type === 'ObjectExpression') return node;
    throw this.unfit(keys);
  }

  private property(keys: string[]): ObjectProperty {
    const parent = this.list(keys.slice(0, -1));
    const property = isObject(parent) && propertyIn(parent, keys.at(-1) ?? '');
    if (!property) throw this.unfit(keys);
    return property;
  }

  private unfit(keys: string[]): Problem {
    const what = [this.name, ...keys].join('.');
    return new Problem('invalid', `${this.path} does not spell ${what} out as a literal. Make this change by hand.`);
  }
}

const isObject = (node: Node): node is ObjectExpression => node.type === 'ObjectExpression';
