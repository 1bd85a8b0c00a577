import { Injectable } from '@nestjs/common';
import { Database, RevisionCache, type Session } from '@remit/database';
import { didYouMean, holds, quote, Refusal, type Change } from '@remit/kernel';
import type { Call, ObjectKnowledge } from '@remit/pipeline';
import { ObjectModel } from './object-model.js';
import { ObjectDefinition } from './object.entity.js';

type Models = ReadonlyMap<string, ObjectModel>;

const NONE: Models = new Map();

/** The workspace's objects, as far as the caller may know of them. */
@Injectable()
export class Objects implements ObjectKnowledge {
  private readonly cache: RevisionCache<Models>;

  constructor(database: Database) {
    this.cache = new RevisionCache<Models>(database, async (db) => {
      const definitions = await this.stored(db);
      return new Map(definitions.map((definition) => [definition.name, new ObjectModel(definition)]));
    });
  }

  /** The definitions as this session sees them now, past the cache and whoever calls. */
  stored(db: Session): Promise<ObjectDefinition[]> {
    return db.orm.find(ObjectDefinition, { where: { workspaceId: db.workspace }, order: { name: 'ASC' } });
  }

  async visible(call: Call): Promise<ObjectModel[]> {
    return [...(await this.models(call)).values()];
  }

  /** An object that the caller may reach. One that is closed to them does not exist, as far as they can tell. */
  async open(call: Call, name: string): Promise<ObjectModel> {
    const models = await this.models(call);
    const model = models.get(name) ?? models.get(name.normalize());
    if (!model) {
      const help = didYouMean(name, models.keys()) || ' See object_search.';
      throw new Refusal('not_found', `There is no object ${quote(name)} that you may reach.${help}`);
    }
    call.concerns({ object: model.name });
    return model;
  }

  async describe({ seat, db }: Call, nameOrId: string): Promise<ObjectModel | undefined> {
    const models = await this.cache.get(seat.workspace, db);
    return models.get(nameOrId.normalize()) ?? [...models.values()].find(({ id }) => id === nameOrId);
  }

  async redact(call: Call, diff: readonly Change[]): Promise<Change[]> {
    const models = await this.models(call);
    return diff.map((change) =>
      change.object === undefined || models.has(change.object) ? change : { ...change, label: change.id, fields: [] },
    );
  }

  private models({ seat, db }: Call): Promise<Models> {
    return holds(seat.role, 'objects:design') ? this.cache.get(seat.workspace, db) : Promise.resolve(NONE);
  }
}
