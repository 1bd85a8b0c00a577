import { Refusal } from '@remit/kernel';
import { Permit, type Who } from '../permission/permit.js';
import { compileView } from '../view/saved-views.js';
import type { ViewDefinition } from '../view/view.entity.js';
import type { View } from '../view/view.js';
import { ObjectModel } from './object-model.js';
import type { ObjectTable } from './object-table.js';

/** A workspace's definitions at one moment, archived ones too. */
export interface Schema {
  readonly tables: readonly ObjectTable[];
  readonly views: readonly ViewDefinition[];
}

/** A person who reaches only what their groups were let into. */
export interface Member extends Who {
  readonly groups: readonly string[];
}

/** What one caller reaches of a workspace's objects and views. */
export class Reach {
  private readonly models = new Map<string, ObjectModel | undefined>();
  private readonly views = new Map<string, View | Refusal>();
  private readonly live: ReadonlyMap<string, ObjectTable>;

  /** @param member Nobody, for those who design objects and so reach all of them. */
  constructor(
    readonly schema: Schema,
    private readonly member?: Member,
  ) {
    this.live = new Map(schema.tables.filter(({ definition }) => !definition.archived).map((of) => [of.name, of]));
  }

  get designs(): boolean {
    return this.member === undefined;
  }

  get objects(): ObjectModel[] {
    return [...this.live.values()].flatMap((table) => this.modelOf(table) ?? []);
  }

  object(name: string): ObjectModel | undefined {
    const table = this.live.get(name) ?? this.live.get(name.normalize());
    return table && this.modelOf(table);
  }

  view(name: string): View | undefined {
    const definition = this.schema.views.find((view) => !view.archived && view.name === name.normalize());
    return definition && this.viewOf(definition);
  }

  viewsOf({ id }: ObjectModel): { definition: ViewDefinition; view: View }[] {
    return this.schema.views.flatMap((definition) => {
      const view = definition.objectId === id && !definition.archived && this.viewOf(definition);
      return view ? { definition, view } : [];
    });
  }

  /** The object that a reference points to, unless it is archived or closed. */
  target(id: string | undefined): ObjectModel | undefined {
    const table = this.schema.tables.find((other) => other.id === id && !other.definition.archived);
    return table && this.modelOf(table);
  }

  /** An object by its id or by any name that it has had, even if it is archived. */
  recall(nameOrId: string): ObjectModel | undefined {
    const table = this.live.get(nameOrId.normalize()) ?? this.bearers(nameOrId).at(-1);
    return table && this.modelOf(table);
  }

  /** Every object that has or had this name or id. */
  bearers(nameOrId: string): ObjectTable[] {
    const wanted = nameOrId.normalize();
    return this.schema.tables.filter(({ id, name, definition }) => [id, name, ...definition.formerly].includes(wanted));
  }

  modelOf(table: ObjectTable): ObjectModel | undefined {
    if (!this.models.has(table.id)) {
      const permits = this.permitsFor(table);
      this.models.set(table.id, permits.length > 0 ? new ObjectModel(table, permits) : undefined);
    }
    return this.models.get(table.id);
  }

  private viewOf(definition: ViewDefinition): View | undefined {
    const view = this.views.get(definition.id) ?? compileView(definition, this);
    this.views.set(definition.id, view);
    return view instanceof Refusal ? undefined : view;
  }

  private permitsFor(table: ObjectTable): Permit[] {
    const { member } = this;
    if (!member) return [Permit.ALL];
    const stored = table.definition.permits.filter(({ groupId }) => member.groups.includes(groupId));
    return stored.map((permit) => Permit.of(permit, table, member));
  }
}
