import { namesIn, Refusal, renameFilter, type JsonObject } from '@remit/kernel';
import type { Selection } from '../grid/grid.shapes.js';
import type { Component } from '../screen/screen.shapes.js';
import type { Model, Part } from './model.js';
import { rewritten, under } from './templates.js';

/** Gives other names to the objects and dimensions that a part uses. */
export interface Naming {
  source(name: string): string;
  /** @param path A dimension of the source, or a path such as `company.city` or `due:month`. */
  path(source: string, path: string): string;
}

/** The object or view whose rows a component shows or counts. */
export function sourceOf({ view, grid }: Component, model: Model): string | undefined {
  return model.find('grid', grid ?? model.find('view', view)?.grid)?.source;
}

/** Renames what is said of one source. */
class Renaming {
  constructor(
    private readonly naming: Naming,
    private readonly of: string | undefined,
  ) {}

  get source(): string | undefined {
    return this.of && this.naming.source(this.of);
  }

  readonly path = (path: string): string => (this.of === undefined ? path : this.naming.path(this.of, path));

  one(path: string | undefined): string | undefined {
    return path && this.path(path);
  }

  list(paths: readonly string[] | undefined): string[] | undefined {
    return paths && [...new Set(paths.map(this.path))];
  }

  /** A filter, or values by dimension. */
  keys(given: JsonObject | undefined): JsonObject | undefined {
    if (!given) return undefined;
    const result = renameFilter(given, this.path);
    if (namesIn(result).length === namesIn(given).length) return result;
    throw new Refusal('invalid', `${JSON.stringify(given)} would name one dimension twice. Change it first.`);
  }

  selection<Of extends Selection>(selection: Of): Of {
    const sort = selection.sort?.map((key) =>
      key.replace(/^(-?)(.*)/, (_, sign: string, path: string) => sign + this.path(path)),
    );
    return { ...selection, columns: this.list(selection.columns), sort, where: this.keys(selection.where) };
  }

  templates<Value>(value: Value): Value {
    return rewritten(value, (path) => under('record', [path]).map((name) => `{{record.${this.path(name)}}}`)[0]);
  }
}

/** The same part under a naming. It is the one list of the places where a solution names objects and dimensions. */
export function renamed(part: Part, model: Model, naming: Naming): Part {
  const about = (source: string | undefined): Renaming => new Renaming(naming, source);
  if (part.kind === 'drawer') return part;
  if (part.kind === 'grid') return { ...about(part.source).selection(part), source: naming.source(part.source) };
  if (part.kind === 'view') return about(model.find('grid', part.grid)?.source).selection(part);

  const own = about(part.object);
  const object = own.source;
  switch (part.kind) {
    case 'form': {
      const fields = part.fields.map((field) => {
        const target = about(field.object);
        const lookup = { object: target.source, display: target.one(field.display), where: target.keys(field.where) };
        return { ...field, dimension: own.one(field.dimension), ...lookup };
      });
      return { ...part, object, fields };
    }
    case 'screen': {
      const components = part.components.map((of) => {
        const rows = about(sourceOf(of, model));
        return {
          ...{ ...of, fields: own.list(of.fields), text: own.templates(of.text), where: rows.keys(of.where) },
          ...{ dimension: rows.one(of.dimension), group_by: rows.one(of.group_by), link: rows.one(of.link) },
        };
      });
      return { ...part, object, components };
    }
    case 'workflow': {
      const steps = part.steps.map((step) => ({
        ...{ ...step, object: about(step.object).source, where: own.keys(step.where) },
        values: about(step.object ?? part.object).keys(step.values),
      }));
      return { ...part, object, steps: own.templates(steps) };
    }
    case 'action':
      return { ...part, object, when: own.keys(part.when) };
  }
}
