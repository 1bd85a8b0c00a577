import { Injectable } from '@nestjs/common';
import { Params } from '@remit/database';
import type { Thing } from '@remit/governance';
import { GroupDirectory } from '@remit/identity';
import { isId, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Dimension } from '../dimension/dimension.js';
import type { ObjectModel } from '../object/object-model.js';
import { noObject, Objects } from '../object/objects.js';
import { outline, type ObjectState } from '../object/outline.js';
import type { Cells } from '../object/source.js';
import { viewOutline, type ViewState } from '../view/view-outline.js';

/** A stored state in today's types. A value that has no equal in its dimension's new type stays as it was. */
export function cellsIn(state: JsonObject, dimensions: readonly Dimension[]): Cells {
  const cells: Cells = {};
  for (const dimension of dimensions) {
    const value = state[dimension.column] ?? null;
    cells[dimension.column] = dimension.adopt(value) ?? value;
  }
  return cells;
}

/** The values of removed dimensions. Nobody can hide those any more, so only designers see them. */
function removedValues(columns: readonly Dimension[], state: JsonObject): JsonObject {
  const removed = columns.filter(({ stored, column }) => stored.removed && column in state);
  const isAlone = ({ name }: Dimension): boolean =>
    columns.filter((other) => other.stored.removed && other.name === name).length === 1;
  return Object.fromEntries(
    removed.map((of) => [`${of.name} (removed${isAlone(of) ? '' : `, ${of.stored.id}`})`, state[of.column]]),
  );
}

/** How history finds this family's things. */
@Injectable()
export class ObjectHistory {
  constructor(
    private readonly objects: Objects,
    private readonly groups: GroupDirectory,
  ) {}

  /** A record's history is open as far as the record is now, archived or not. */
  async record(call: Call, object: string, id: string): Promise<Thing | undefined> {
    const reach = await this.objects.reach(call);
    // A name can have been that of several objects, and the record says which one is meant.
    const models = reach.bearers(object).flatMap((table) => reach.modelOf(table) ?? []);
    if (models.length === 0) throw noObject(object, reach);
    for (const model of isId(id) ? models : []) {
      const thing = await this.recordIn(call, model, id, reach.designs);
      if (thing) return thing;
    }
    return undefined;
  }

  private async recordIn(call: Call, model: ObjectModel, id: string, designs: boolean): Promise<Thing | undefined> {
    const params = new Params();
    const row = await call.db.first<{ coverage: boolean[] }>(
      `SELECT ${model.coverage(params)} AS coverage FROM ${model.whole.sql} WHERE id = ${params.add(id)}`,
      params.values,
    );
    const permits = model.permitsAt(row?.coverage ?? []);
    if (permits.length === 0) return undefined;
    await this.objects.recall(call, model.id);
    const show = (state: JsonObject): JsonObject => ({
      ...model.valuesOf(model.seen(cellsIn(state, model.dimensions), permits)),
      ...(designs && removedValues(model.whole.columns, state)),
    });
    return { id, show };
  }

  async definition(call: Call, object: string): Promise<Thing | undefined> {
    const { designs, schema } = await this.objects.reach(call);
    if (!designs) return undefined;
    const { id } = await this.objects.recall(call, object);
    const groups = await this.groups.all(call.db);
    return { id, show: (state) => outline(state as ObjectState, schema.tables, groups) };
  }

  async view(call: Call, name: string): Promise<Thing | undefined> {
    const { designs, schema } = await this.objects.reach(call);
    const named = schema.views.filter((view) => [view.id, view.name].includes(name.normalize()));
    const view = named.find(({ archived }) => !archived) ?? named.at(-1);
    if (!designs || !view) return undefined;
    return { id: view.id, show: (state) => viewOutline(state as ViewState, schema) };
  }
}
