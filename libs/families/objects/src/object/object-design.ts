import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { VersionStore, type Revision, type Statement, type Written } from '@remit/database';
import { GroupDirectory, type Group } from '@remit/identity';
import { holds, LIMITS, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { addColumn, TABLE_LOCK_MS } from '../dimension/column-ddl.js';
import { checkedName, defineDimension, sameName } from '../dimension/define-dimension.js';
import type { StoredDimension } from '../dimension/dimension.js';
import type { DimensionFields } from '../dimension/dimension.shapes.js';
import { Permit } from '../permission/permit.js';
import { checkDependents } from './dependents.js';
import { detailsOf } from './object-details.js';
import { ObjectModel } from './object-model.js';
import { ObjectTable } from './object-table.js';
import { ObjectDefinition } from './object.entity.js';
import type { ObjectDetails } from './object.shapes.js';
import { ObjectUsers } from './object-users.js';
import { noObject, Objects } from './objects.js';
import { outline, type Named, type ObjectState } from './outline.js';
import { Reach, type Schema } from './reach.js';

export interface NewObject {
  readonly name: string;
  readonly label?: string;
  readonly description?: string;
  readonly dimensions: readonly DimensionFields[];
}

/** What is to differ in a definition, and the statements that make its table follow. */
export interface Revised {
  readonly set: Partial<ObjectDefinition>;
  readonly ddl?: readonly Statement[];
  /** True for a change that an owner or admin answers for, in place of the stewards. */
  readonly aboveStewards?: boolean;
}

/** A checked change to an object's definition, not yet made. */
export interface Draft {
  readonly definition: ObjectDefinition;
  readonly ddl: readonly Statement[];
  /** The workspace's objects as they will be. */
  readonly reach: Reach;
  readonly model: ObjectModel;
  readonly groups: readonly Group[];
  /** It has no revision if nothing would change. */
  readonly written: Written;
}

export const liveTables = ({ tables }: Schema): ObjectTable[] =>
  tables.filter(({ definition }) => !definition.archived);

export const idsByName = (all: readonly Named[]): Map<string, string> => new Map(all.map(({ id, name }) => [name, id]));

/** A name that no other object or view has. The caller holds the lock on the workspace's definitions. */
export function freeName(given: string, schema: Schema, ownId?: string): string {
  const name = checkedName(given);
  const others = [...liveTables(schema), ...schema.views.filter(({ archived }) => !archived)];
  if (!others.some((other) => other.id !== ownId && sameName(other.name, name))) return name;
  throw new Refusal('taken', `There is an object or view ${quote(name)} already. Use it, or choose another name.`);
}

function lastArchived({ tables }: Schema, nameOrId: string): ObjectTable {
  const found = tables.findLast(
    ({ id, name, definition }) => definition.archived && [id, name].includes(nameOrId.normalize()),
  );
  if (!found) throw new Refusal('not_found', `There is no archived object ${quote(nameOrId)} to bring back.`);
  return found;
}

function stateOf({ name, label, description, dimensions, permits, stewards }: ObjectDefinition): ObjectState {
  return { name, label, description, dimensions, permits, stewards };
}

/** Whether every record loses a value, or goes out of reach. Any rule on the object then applies. */
function takesValues(old: ObjectDefinition, next: ObjectDefinition): boolean {
  const kept = new Set(next.dimensions.flatMap(({ id, removed }) => (removed ? [] : id)));
  return (next.archived && !old.archived) || old.dimensions.some(({ id, removed }) => !removed && !kept.has(id));
}

/** Equal as they would be stored, where a field that is undefined is left out. */
export const storedAlike = (a: object, b: object): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));

/** Changes to objects' definitions. Each is one transaction with its DDL. */
@Injectable()
export class ObjectDesign {
  constructor(
    private readonly objects: Objects,
    private readonly groups: GroupDirectory,
    private readonly versions: VersionStore,
    private readonly users: ObjectUsers,
  ) {}

  /** The definitions as they stand. They depend on each other, so changes to those of one workspace queue. */
  lockSchema({ tx, seat }: Call): Promise<Schema> {
    if (!holds(seat.role, 'objects:design')) {
      throw new Refusal('forbidden', 'Designing objects needs the permission objects:design. Ask a builder.');
    }
    tx.lock('definitions');
    return this.objects.stored(tx);
  }

  async draftObject(call: Call, given: NewObject): Promise<Draft> {
    const schema = await this.lockSchema(call);
    const name = freeName(given.name, schema);
    const others = liveTables(schema);
    if (others.length >= LIMITS.objectsPerWorkspace) {
      throw new Refusal('too_large', `A workspace takes at most ${LIMITS.objectsPerWorkspace} objects.`);
    }
    const id = call.newId();
    const targets = idsByName([...others, { id, name }]);
    const dimensions: StoredDimension[] = [];
    for (const fields of given.dimensions) dimensions.push(defineDimension(fields, dimensions, targets));
    const definition: ObjectDefinition = {
      ...{ workspaceId: call.tx.workspace, id, name, formerly: [], dimensions, permits: [], stewards: null },
      ...{ label: given.label ?? null, description: given.description ?? null, archived: false, shape: 1, version: 1 },
    };
    const table = { text: 'SELECT create_record_table($1)', values: [id] };
    return this.draftOf(call, schema, definition, [table, ...dimensions.map((added) => addColumn(id, added))]);
  }

  /** @param archived Whether an archived object is meant, to be brought back. */
  async draft(
    call: Call,
    object: string,
    revise: (old: ObjectTable, schema: Schema) => Revised | Promise<Revised>,
    archived = false,
  ): Promise<Draft> {
    const schema = await this.lockSchema(call);
    const reach = new Reach(schema);
    const old = archived ? lastArchived(schema, object) : reach.object(object)?.whole;
    if (!old) throw noObject(object, reach);
    call.concerns({ object: old.name });
    const { set, ddl = [], aboveStewards } = await revise(old, schema);
    const next = { ...old.definition, ...set };
    const same = storedAlike({ ...next, shape: 0 }, { ...old.definition, shape: 0 });
    const definition = same ? old.definition : { ...next, version: next.version + 1 };
    const draft = await this.draftOf(call, schema, definition, ddl, old.definition);
    checkDependents(draft.model.whole, draft.reach, draft.groups);
    await this.users.check(call, { id: old.id, before: reach, after: draft.reach });
    if (takesValues(old.definition, definition)) call.swept = [...call.swept, old.id];
    const subject = { kind: 'object', stewards: aboveStewards ? undefined : old.subject.stewards };
    return { ...draft, written: { subject, revisions: same ? [] : draft.written.revisions } };
  }

  /** Makes the change, and returns the object as it then is. */
  async build(call: Call, { definition, ddl, written, model, reach, groups }: Draft): Promise<ObjectDetails> {
    const { tx } = call;
    if (written.revisions.length > 0) {
      await tx.orm.save(ObjectDefinition, { ...definition }, { transaction: false, reload: false });
      this.versions.append(call, written.subject, written.revisions);
      tx.send(`SET LOCAL lock_timeout = ${TABLE_LOCK_MS}`);
      for (const { text, values } of ddl) tx.send(text, values);
      await tx.query({ text: 'SET LOCAL lock_timeout TO DEFAULT' });
    }
    call.concerns({ object: definition.name });
    return detailsOf(model, reach, groups);
  }

  private async draftOf(
    call: Call,
    schema: Schema,
    definition: ObjectDefinition,
    ddl: readonly Statement[],
    old?: ObjectDefinition,
  ): Promise<Draft> {
    const { id, version, archived } = definition;
    const table = new ObjectTable(definition);
    const tables = old ? schema.tables.map((other) => (other.id === id ? table : other)) : [...schema.tables, table];
    const groups = await this.groups.all(call.db);
    const revision: Revision = {
      ...{ action: !old ? 'create' : archived ? 'archive' : 'update', id, label: (old ?? definition).name, version },
      before: old && !old.archived ? outline(old, schema.tables, groups) : undefined,
      after: archived ? undefined : outline(definition, tables, groups),
      state: { ...stateOf(definition) },
    };
    return {
      ...{ definition, ddl, groups, reach: new Reach({ ...schema, tables }) },
      model: new ObjectModel(table, [Permit.ALL]),
      written: { subject: { kind: 'object' }, revisions: [revision] },
    };
  }
}
