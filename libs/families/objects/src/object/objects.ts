import { Injectable } from '@nestjs/common';
import { Database, RevisionCache, type Session } from '@remit/database';
import { didYouMean, holds, quote, Refusal, type Change } from '@remit/kernel';
import type { Call, ObjectKnowledge } from '@remit/pipeline';
import { LRUCache } from 'lru-cache';
import { redact } from '../permission/redaction.js';
import { ViewDefinition } from '../view/view.entity.js';
import type { ObjectModel } from './object-model.js';
import { ObjectTable } from './object-table.js';
import { ObjectDefinition } from './object.entity.js';
import { Reach, type Member, type Schema } from './reach.js';
import type { Source } from './source.js';

const CACHED_MEMBERS = 200;

interface Cached {
  readonly whole: Reach;
  readonly members: LRUCache<string, Reach>;
}

/** As much of a call as it takes to know what its caller reaches. */
export type Reaching = Pick<Call, 'caller' | 'seat' | 'db'>;

const memberOf = ({ seat, caller: { person } }: Reaching): Member | undefined =>
  holds(seat.role, 'objects:design') ? undefined : { id: person.id, email: person.email, groups: seat.groups };

/** One that is closed to the caller does not exist, as far as they can tell. */
export function noObject(name: string, reach: Reach): Refusal {
  if (reach.view(name)) {
    return new Refusal(
      'invalid',
      `${quote(name)} is a view, which only record_search, record_show and record_aggregate take.`,
    );
  }
  const known = reach.objects.map((model) => model.name);
  const help = didYouMean(name, known) || ' See object_search.';
  return new Refusal('not_found', `There is no object ${quote(name)} that you may reach.${help}`);
}

/** The workspace's objects, as far as the caller may know of them. */
@Injectable()
export class Objects implements ObjectKnowledge {
  private readonly cache: RevisionCache<Cached>;

  constructor(database: Database) {
    this.cache = new RevisionCache<Cached>(database, async (db) => ({
      whole: new Reach(await this.stored(db)),
      members: new LRUCache({ max: CACHED_MEMBERS }),
    }));
  }

  /** The definitions as this session sees them now, past the cache and whoever calls. */
  async stored(db: Session): Promise<Schema> {
    const all = { where: { workspaceId: db.workspace }, order: { name: 'ASC', id: 'ASC' } } as const;
    const [definitions, views] = await Promise.all([
      db.orm.find(ObjectDefinition, all),
      db.orm.find(ViewDefinition, all),
    ]);
    return { tables: definitions.map((definition) => new ObjectTable(definition)), views };
  }

  /** All of the workspace's objects, whoever calls. */
  async whole({ seat, db }: Reaching): Promise<Reach> {
    return (await this.cache.get(seat.workspace, db)).whole;
  }

  async reach(call: Reaching): Promise<Reach> {
    const { whole, members } = await this.cache.get(call.seat.workspace, call.db);
    const member = memberOf(call);
    if (!member) return whole;
    const key = `${member.id} ${member.email} ${member.groups.join()}`;
    let reach = members.get(key);
    if (!reach) members.set(key, (reach = new Reach(whole.schema, member)));
    return reach;
  }

  async visible(call: Call): Promise<ObjectModel[]> {
    return (await this.reach(call)).objects;
  }

  /** The caller's view of an object. */
  async open(call: Call, name: string): Promise<ObjectModel> {
    const reach = await this.reach(call);
    return this.enter(call, name, reach, reach.object(name));
  }

  /** The same, or a view, for a call that only reads. */
  async read(call: Call, name: string): Promise<Source> {
    const reach = await this.reach(call);
    return this.enter<Source>(call, name, reach, reach.object(name) ?? reach.view(name));
  }

  /** The same for its history, which outlasts its name and its being archived. */
  async recall(call: Call, nameOrId: string): Promise<ObjectModel> {
    const reach = await this.reach(call);
    return this.enter(call, nameOrId, reach, reach.recall(nameOrId));
  }

  /** The same as its definition stands now, for a call that has found it changed. */
  async reopen(call: Call, { id, name }: ObjectModel): Promise<ObjectModel> {
    const reach = new Reach(await this.stored(call.db), memberOf(call));
    return this.enter(call, name, reach, reach.target(id));
  }

  /** Refuses to hand out a stored result about something that the caller no longer reaches. */
  async checkReached(call: Call, name: string): Promise<Source> {
    const reach = await this.reach(call);
    const source = reach.view(name) ?? reach.recall(name);
    if (!source) throw noObject(name, reach);
    return source;
  }

  /** Refuses to hand out one that was made under other limits than those on the caller now. */
  async checkLimits(call: Call, then: string): Promise<void> {
    const [digest, name] = [then.slice(0, then.indexOf(' ')), then.slice(then.indexOf(' ') + 1)];
    const { limits } = await this.checkReached(call, name);
    if (limits === undefined || limits === digest) return;
    throw new Refusal(
      'forbidden',
      `Your permissions on ${name} have changed since that call, so its result is withheld. ` +
        'It was not made again. Read the records to see how they stand.',
    );
  }

  async describe(call: Call, nameOrId: string): Promise<ObjectTable | undefined> {
    return (await this.whole(call)).recall(nameOrId)?.whole;
  }

  async redact(call: Call, diff: readonly Change[]): Promise<Change[]> {
    return redact(call, await this.reach(call), diff);
  }

  private enter<Opened extends Source>(call: Call, name: string, reach: Reach, source: Opened | undefined): Opened {
    if (!source) throw noObject(name, reach);
    call.concerns({ object: source.name, limits: `${source.limits ?? 'none'} ${source.name}` });
    return source;
  }
}
