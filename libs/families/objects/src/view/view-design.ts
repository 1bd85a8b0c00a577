import { Injectable } from '@nestjs/common';
import { VersionStore } from '@remit/database';
import { didYouMean, LIMITS, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { freeName, ObjectDesign, storedAlike } from '../object/object-design.js';
import { viewDetailsOf } from '../object/object-details.js';
import { ObjectUsers } from '../object/object-users.js';
import { noObject, Objects } from '../object/objects.js';
import { Reach, type Schema } from '../object/reach.js';
import { byColumns, byNames, viewOutline, type ViewState } from './view-outline.js';
import { ViewDefinition } from './view.entity.js';
import { View } from './view.js';
import type { Query, ViewDetails, ViewFields } from './view.shapes.js';

export interface ViewChange extends ViewFields {
  readonly rename?: string;
  readonly archive?: boolean;
}

export function viewNamed({ views }: Schema, name: string): ViewDefinition {
  const live = views.filter(({ archived }) => !archived);
  const found = live.find((view) => view.name === name.normalize());
  if (found) return found;
  const known = live.map((view) => view.name);
  throw new Refusal('not_found', `There is no view ${quote(name)}.${didYouMean(name, known) || ' See object_map.'}`);
}

const stateOf = ({ name, description, objectId, query }: ViewState): ViewState => ({
  name,
  description,
  objectId,
  query,
});

/** Changes to views. A view changes no record and opens none, so stewards have no say in it. */
@Injectable()
export class ViewDesign {
  constructor(
    private readonly objects: Objects,
    private readonly design: ObjectDesign,
    private readonly versions: VersionStore,
    private readonly users: ObjectUsers,
  ) {}

  async create(call: Call, name: string, object: string, { description, ...query }: ViewFields): Promise<ViewDetails> {
    const { id: objectId } = await this.objects.open(call, object);
    const schema = await this.design.lockSchema(call);
    if (schema.views.filter(({ archived }) => !archived).length >= LIMITS.objectsPerWorkspace) {
      throw new Refusal('too_large', `A workspace takes at most ${LIMITS.objectsPerWorkspace} views.`);
    }
    return this.save(call, schema, query, {
      ...{ workspaceId: call.tx.workspace, id: call.newId(), objectId, name: freeName(name, schema) },
      ...{ description: description ?? null, archived: false, version: 1 },
    });
  }

  async set(call: Call, name: string, { rename, archive, description, ...parts }: ViewChange): Promise<ViewDetails> {
    const schema = await this.design.lockSchema(call);
    const old = viewNamed(schema, name);
    const head = {
      ...{ ...old, name: freeName(rename ?? old.name, schema, old.id), archived: archive ?? false },
      description: description === undefined ? old.description : description || null,
    };
    return this.save(call, schema, { ...byNames(old, schema), ...parts }, head, old);
  }

  private async save(
    call: Call,
    schema: Schema,
    query: Query,
    head: Omit<ViewDefinition, 'query'>,
    old?: ViewDefinition,
  ): Promise<ViewDetails> {
    const { id, name, objectId, archived } = head;
    const reach = new Reach(schema);
    const base = reach.target(objectId);
    if (!base) throw noObject(objectId, reach);
    const view = View.of(name, base, query, (target) => reach.target(target));
    call.concerns({ object: base.name });

    const next = { ...head, query: byColumns(query, objectId, schema) };
    if (old && storedAlike(old, next)) return viewDetailsOf(old, view, reach);
    const definition = { ...next, version: (old?.version ?? 0) + 1 };
    const views = schema.views.map((other) => (other.id === id ? definition : other));
    if (old) await this.users.check(call, { id, before: reach, after: new Reach({ ...schema, views }) });
    await call.tx.orm.save(ViewDefinition, { ...definition }, { transaction: false, reload: false });
    this.versions.append(call, { kind: 'view' }, [
      {
        ...{ action: !old ? 'create' : archived ? 'archive' : 'update', id, label: name, version: definition.version },
        before: old && viewOutline(old, schema),
        after: archived ? undefined : viewOutline(definition, schema),
        state: stateOf(definition),
      },
    ]);
    return viewDetailsOf(definition, view, reach);
  }
}
