import { clip, didYouMean, isJsonArray, isJsonObject, quote, Refusal } from '@remit/kernel';
import { checkedName } from '@remit/objects';
import type { Form } from '../form/form.shapes.js';
import type { Grid, GridView } from '../grid/grid.shapes.js';
import type { Drawer, Screen } from '../screen/screen.shapes.js';
import type { Action, Workflow } from '../workflow/workflow.shapes.js';

export type Part = Form | Grid | GridView | Screen | Workflow | Action | Drawer;
export type Kind = Part['kind'];
export type PartOf<K extends Kind> = Extract<Part, { kind: K }>;

export const KINDS = ['form', 'grid', 'view', 'screen', 'workflow', 'action', 'drawer'] as const satisfies Kind[];

interface Named {
  readonly name: string;
}

/** A part that differs between two models. */
export interface Difference {
  readonly key: string;
  readonly before?: Part;
  readonly after?: Part;
}

export const keyOf = (kind: Kind, name: string): string => `${kind} ${name}`;

/** Ends a message with what could have been named. */
export function choices(typed: string, known: readonly string[]): string {
  if (known.length === 0) return ' There is none yet.';
  return known.length > 12 ? didYouMean(typed, known) : ` Choose from: ${clip(known.join(', '), 600)}.`;
}

/** The item of this name. */
export function pick<Item extends Named>(items: readonly Item[], noun: string, name: string): Item {
  const found = items.find((item) => item.name === name.normalize());
  if (found) return found;
  const known = items.map((item) => item.name);
  throw new Refusal('not_found', `There is no ${noun} ${quote(name)}.${choices(name, known)}`);
}

/** A name for a new item among these. */
export function unusedName(items: readonly Named[], noun: string, given: string): string {
  const name = checkedName(given);
  if (!items.some((item) => item.name === name)) return name;
  throw new Refusal('taken', `There is a ${noun} ${quote(name)} already. Change it, or choose another name.`);
}

const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === '' ||
  (isJsonArray(value) ? value.length === 0 : isJsonObject(value) && Object.keys(value).length === 0);

/** An item with some of its optional properties changed. An empty text, list or object clears one. */
export function changed<Item extends object>(item: Item, changes: Partial<NoInfer<Item>>): Item {
  const entries = Object.entries({ ...item, ...changes }).filter(
    ([name, value]) => !(name in changes && isEmpty(value)),
  );
  return Object.fromEntries(entries) as Item;
}

/** The items with this one put before the one of that name, or else in its old place, or else last. */
export function placed<Item extends Named>(items: readonly Item[], item: Item, noun: string, before?: string): Item[] {
  const others = items.filter(({ name }) => name !== item.name);
  const old = items.findIndex(({ name }) => name === item.name);
  const at = before === undefined ? old : others.indexOf(pick(others, noun, before));
  return others.toSpliced(at < 0 ? others.length : at, 0, item);
}

/** A solution's parts. It never changes: an edit makes another model, which shares every part that it left alone. */
export class Model {
  private readonly lists = new Map<Kind, Part[]>();

  private constructor(private readonly byKey: ReadonlyMap<string, Part>) {}

  static of(parts: readonly Part[]): Model {
    return new Model(new Map(parts.map((part) => [keyOf(part.kind, part.name), part])));
  }

  get size(): number {
    return this.byKey.size;
  }

  /** By kind and name, so that equal models list them alike. */
  get parts(): Part[] {
    return KINDS.flatMap((kind) => this.all(kind));
  }

  unordered(): Iterable<Part> {
    return this.byKey.values();
  }

  all<K extends Kind>(kind: K): readonly PartOf<K>[] {
    const list =
      this.lists.get(kind) ??
      [...this.byKey.values()].filter((part) => part.kind === kind).sort((a, b) => (a.name < b.name ? -1 : 1));
    this.lists.set(kind, list);
    return list as PartOf<K>[];
  }

  at(key: string): Part | undefined {
    return this.byKey.get(key);
  }

  find<K extends Kind>(kind: K, name: string | undefined): PartOf<K> | undefined {
    return name === undefined ? undefined : (this.at(keyOf(kind, name.normalize())) as PartOf<K> | undefined);
  }

  get<K extends Kind>(kind: K, name: string): PartOf<K> {
    return this.find(kind, name) ?? pick(this.all(kind), kind, name);
  }

  /** A name for a new part. */
  unused(kind: Kind, name: string): string {
    const holder = this.find(kind, name);
    return unusedName(holder ? [holder] : [], kind, name);
  }

  with(...parts: readonly Part[]): Model {
    return this.patched(parts.map((after) => ({ key: keyOf(after.kind, after.name), after })));
  }

  without(...parts: readonly Part[]): Model {
    return this.patched(parts.map(({ kind, name }) => ({ key: keyOf(kind, name) })));
  }

  patched(differences: readonly Difference[]): Model {
    const byKey = new Map(this.byKey);
    for (const { key, after } of differences) {
      if (after) byKey.set(key, after);
      else byKey.delete(key);
    }
    return new Model(byKey);
  }

  /** The parts that this model does not share with an earlier one. */
  since({ byKey: earlier }: Model): Difference[] {
    const differences: Difference[] = [];
    let kept = 0;
    this.byKey.forEach((after, key) => {
      const before = earlier.get(key);
      if (before) kept += 1;
      if (before !== after) differences.push({ key, before, after });
    });
    if (kept === earlier.size) return differences;
    for (const [key, before] of earlier) if (!this.byKey.has(key)) differences.push({ key, before });
    return differences;
  }
}
