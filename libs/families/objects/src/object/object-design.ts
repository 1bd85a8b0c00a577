import { Injectable } from '@nestjs/common';
import { VersionStore, type Written } from '@remit/database';
import { LIMITS, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { checkedName, defineDimension, sameName } from '../dimension/define-dimension.js';
import { TYPES } from '../dimension/dimension-types.js';
import type { StoredDimension } from '../dimension/dimension.js';
import type { DimensionFields } from '../dimension/dimension.shapes.js';
import { ObjectDefinition } from './object.entity.js';
import { fieldsOf } from './object.shapes.js';
import { Objects } from './objects.js';

/** Readers queue behind a waiting ALTER TABLE, so it gives up soon. */
const TABLE_LOCK_MS = 500;

export interface NewObject {
  readonly name: string;
  readonly description?: string;
  readonly dimensions: readonly DimensionFields[];
}

/** A checked change to an object's definition, not yet made. */
export interface Draft {
  readonly definition: ObjectDefinition;
  readonly added: readonly StoredDimension[];
  /** The workspace's objects as they will be. */
  readonly all: readonly ObjectDefinition[];
  readonly written: Written;
}

function inWords({ type, required, unique, indexed, options, target }: DimensionFields): string {
  const kind = options ? `choice of ${options.join(', ')}` : target ? `reference to ${target}` : type;
  return [kind, required && 'required', unique ? 'unique' : indexed && 'indexed'].filter(Boolean).join('; ');
}

function draftOf(
  definition: ObjectDefinition,
  added: readonly StoredDimension[],
  others: readonly ObjectDefinition[],
): Draft {
  const { id, name, description, dimensions, version } = definition;
  const all = [...others.filter((other) => other.id !== id), definition];
  const revision = {
    ...{ action: version === 1 ? ('create' as const) : ('update' as const), id, label: name, version },
    after: Object.fromEntries(added.map((stored) => [stored.name, inWords(fieldsOf(stored, all))])),
    state: { name, description, dimensions },
  };
  return { definition, added, all, written: { subject: { kind: 'object' }, revisions: [revision] } };
}

const idsByName = (all: readonly Pick<ObjectDefinition, 'id' | 'name'>[]): Map<string, string> =>
  new Map(all.map(({ id, name }) => [name, id]));

/** Changes to objects' definitions. Each is one transaction with its DDL, and they queue for each table. */
@Injectable()
export class ObjectDesign {
  constructor(
    private readonly objects: Objects,
    private readonly versions: VersionStore,
  ) {}

  async draftObject(call: Call, given: NewObject): Promise<Draft> {
    const name = checkedName(given.name);
    call.tx.lock('object names');
    const others = await this.objects.stored(call.tx);
    if (others.some((other) => sameName(other.name, name))) {
      throw new Refusal('taken', `There is an object ${quote(name)} already. Use it, or choose another name.`);
    }
    if (others.length >= LIMITS.objectsPerWorkspace) {
      throw new Refusal('too_large', `A workspace takes at most ${LIMITS.objectsPerWorkspace} objects.`);
    }
    const id = call.newId();
    const targets = idsByName([...others, { id, name }]);
    const dimensions: StoredDimension[] = [];
    for (const fields of given.dimensions) dimensions.push(defineDimension(fields, dimensions, targets));
    const description = given.description ?? null;
    return draftOf(
      { workspaceId: call.tx.workspace, id, name, description, dimensions, version: 1 },
      dimensions,
      others,
    );
  }

  async draftDimension(
    call: Call,
    object: string,
    fields: DimensionFields,
  ): Promise<Draft & { dimension: DimensionFields }> {
    const { tx } = call;
    const { id, table } = await this.objects.open(call, object);
    tx.lock(`object ${id}`);
    const all = await this.objects.stored(tx);
    const old = all.find((definition) => definition.id === id);
    if (!old) throw new Error(`The object ${id} has vanished.`);
    const added = defineDimension(fields, old.dimensions, idsByName(all));
    if (added.required && (await tx.first(`SELECT FROM ${table} WHERE NOT archived LIMIT 1`))) {
      throw new Refusal(
        'invalid',
        `${old.name} has records, which would lack a required ${quote(added.name)}. Add it as optional.`,
      );
    }
    const definition = { ...old, dimensions: [...old.dimensions, added], version: old.version + 1 };
    return { ...draftOf(definition, [added], all), dimension: fieldsOf(added, all) };
  }

  async build(call: Call, { definition, added, written }: Draft): Promise<void> {
    const { tx } = call;
    await tx.orm.upsert(ObjectDefinition, definition, ['workspaceId', 'id']);
    this.versions.append(call, written.subject, written.revisions);
    tx.send(`SET LOCAL lock_timeout = ${TABLE_LOCK_MS}`);
    if (definition.version === 1) tx.send('SELECT create_record_table($1)', [definition.id]);
    for (const { id, type, required, unique, indexed } of added) {
      const column = [definition.id, id, TYPES[type].sqlType, required, unique, indexed];
      tx.send('SELECT add_record_column($1, $2, $3, $4, $5, $6)', column);
    }
    await tx.query({ text: 'SET LOCAL lock_timeout TO DEFAULT' });
  }
}
