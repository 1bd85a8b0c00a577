import { namesIn, parseFilter, quote, Refusal, type FilterField, type JsonObject } from '@remit/kernel';
import { attempt, type Field, type Source } from '@remit/objects';
import { choices, type Model } from './model.js';
import { COMMON_PATHS, hasTemplate, templatesIn } from './templates.js';
import { joinsFrom, type World } from './world.js';

export function demand(holds: unknown, message: string): asserts holds {
  if (!holds) throw new Refusal('invalid', message);
}

/** Says what may follow each root of a template, such as `record`, by throwing if something may not. */
export type Roots = Readonly<Partial<Record<string, (rest: string) => unknown>>>;

/** Which options an item of one type needs, and which more it takes. */
export type Takes<Item> = readonly [
  needed: readonly (keyof Item & string)[],
  optional: readonly (keyof Item & string)[],
];

/** A template's value is only known later. */
export const lenient = (field: FilterField): FilterField => ({
  operators: field.operators,
  read: (value, place) => (hasTemplate(value) ? value : field.read(value, place)),
});

/** Collects what is wrong with one part, by place. */
export class Inspection {
  readonly problems = new Map<string, string>();

  constructor(
    readonly model: Model,
    readonly world: World,
  ) {}

  /** The check's result, or nothing if it refuses. */
  at<Result>(place: string, check: () => Result): Result | undefined {
    const result = attempt(check);
    if (!(result instanceof Refusal)) return result;
    this.problems.set(place, result.message);
    return undefined;
  }

  field(source: Source, path: string, place = 'It'): Field {
    return joinsFrom(this.world.reach, source).field(path, place);
  }

  /** Checks the columns of a grid or a detail. */
  columns(source: Source, paths: readonly string[], within = ''): void {
    for (const [nth, path] of paths.entries()) {
      this.at(`${within}column ${path}`, () => {
        this.field(source, path);
        demand(paths.indexOf(path) === nth, 'It is listed twice.');
      });
    }
  }

  filter(where: JsonObject | undefined, fieldOf: (name: string) => FilterField, place = 'where', roots?: Roots): void {
    if (!where) return;
    parseFilter(where, new Map(namesIn(where).map((name) => [name.normalize(), lenient(fieldOf(name))])), place);
    this.templates(where, roots);
  }

  filterOn(source: Source, where: JsonObject | undefined, roots?: Roots): void {
    this.filter(where, (path) => this.field(source, path, 'where'), 'where', roots);
  }

  templates(value: unknown, roots: Roots = {}): void {
    for (const path of templatesIn(value)) {
      if (COMMON_PATHS.includes(path)) continue;
      const [, root = '', rest = ''] = /^(\w+)\.(.+)$/.exec(path) ?? [];
      if (root === 'variables') continue;
      const check = Object.hasOwn(roots, root) ? roots[root] : undefined;
      const known = [...COMMON_PATHS, ...['variables', ...Object.keys(roots)].map((name) => `${name}.<name>`)];
      demand(check, `The template {{${path}}} means nothing here.${choices(path, known)}`);
      check(rest);
    }
  }

  /** What `{{record.…}}` may name. */
  recordRoot(object: Source | undefined): Roots {
    return object ? { record: (name) => name === 'id' || object.dimension(name, '{{record.…}}') } : {};
  }

  options<Item extends { type: string }>(item: Item, [needed, optional]: Takes<Item>): void {
    const known: readonly string[] = [...needed, ...optional];
    const missing = needed.find((name) => item[name] === undefined);
    demand(missing === undefined, `The type ${item.type} needs ${String(missing)}.`);
    for (const [name, value] of Object.entries<unknown>(item)) {
      const fine = value === undefined || name === 'name' || name === 'type' || known.includes(name);
      demand(fine, `The type ${item.type} takes no ${name}. It takes ${known.join(', ')}.`);
    }
  }

  /** Checks that a linked part is about the object that it will be given a record of. */
  about(part: { kind: string; name: string; object?: string }, object: string | undefined): void {
    demand(
      part.object === undefined || part.object === object,
      `The ${part.kind} ${quote(part.name)} needs a record of ${String(part.object)}, and would get ${object === undefined ? 'none' : `one of ${object}`}.`,
    );
  }
}
