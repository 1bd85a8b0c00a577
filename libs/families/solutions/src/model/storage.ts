import type { Dimension, ObjectTable, Reach } from '@remit/objects';
import type { Model, Part } from './model.js';
import { renamed, type Naming } from './naming.js';

// A stored part has `<<id>>` for an object or view and `<<id:3>>` for a dimension, so that it follows every rename.
const TOKEN = /<<([0-9a-f-]{36})(?::\d+)?>>/g;

const tableName = ({ name, definition }: ObjectTable): string => (definition.archived ? `${name} (archived)` : name);

const dimensionName = ({ name, stored }: Dimension): string => (stored.removed ? `${name} (removed)` : name);

interface Entry {
  readonly token: string;
  /** For a reference: the name of the object that it leads to. */
  readonly target?: string;
}

/** The stored and the spoken names of a workspace's objects, views and dimensions. */
export class Dictionary implements Naming {
  private static readonly known = new WeakMap<Reach, Dictionary>();
  private readonly entries = new Map<string, Entry>();
  private readonly names = new Map<string, string>();

  private constructor({ schema: { tables, views } }: Reach) {
    const targets = new Map<string | undefined, string>(tables.map((table) => [table.id, tableName(table)]));
    for (const table of tables) {
      const object = tableName(table);
      this.add(object, object, { token: `<<${table.id}>>` });
      for (const column of table.columns) {
        const [name, token] = [dimensionName(column), `<<${table.id}:${column.stored.id}>>`];
        this.add(`${object}.${name}`, name, { token, target: targets.get(column.targetId) });
      }
    }
    for (const { id, name, archived } of views) {
      const spoken = archived ? `${name} (archived)` : name;
      this.add(spoken, spoken, { token: `<<${id}>>` });
    }
  }

  /** @param reach All of the workspace's objects. */
  static of(reach: Reach): Dictionary {
    const dictionary = this.known.get(reach) ?? new Dictionary(reach);
    this.known.set(reach, dictionary);
    return dictionary;
  }

  source(name: string): string {
    return this.entries.get(name.normalize())?.token ?? name;
  }

  path(source: string, path: string): string {
    return this.along(source, path, (object, name) => this.entries.get(`${object}.${name}`)?.token);
  }

  /** A path with another name for each dimension on it for which `rename` has one. */
  along(source: string, path: string, rename: (object: string, dimension: string) => string | undefined): string {
    let object: string | undefined = source.normalize();
    return path.normalize().replace(/(?<=^|\.)[^.:]+/g, (name) => {
      const from = object;
      if (from === undefined) return name;
      object = this.entries.get(`${from}.${name}`)?.target;
      return rename(from, name) ?? name;
    });
  }

  stored(part: Part, model: Model): Part {
    return renamed(part, model, this);
  }

  spoken<Stored extends object>(stored: Stored): Stored {
    return JSON.parse(JSON.stringify(stored).replace(TOKEN, (token) => this.names.get(token) ?? token)) as Stored;
  }

  private add(key: string, name: string, entry: Entry): void {
    this.entries.set(key, entry);
    this.names.set(entry.token, name);
  }
}

/** The ids of the objects and views that stored parts use. */
export function sourcesIn(stored: readonly object[]): Set<string> {
  return new Set(Array.from(JSON.stringify(stored).matchAll(TOKEN), ([, id = '']) => id));
}
