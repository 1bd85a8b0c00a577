import { Injectable } from '@nestjs/common';
import { VersionStore, type Session } from '@remit/database';
import { GroupDirectory, type Seat } from '@remit/identity';
import { holds, quote, Refusal, type JsonObject } from '@remit/kernel';
import { checkedName, nameOf, Objects, type Named, type Reach } from '@remit/objects';
import { Catalogue, type Call } from '@remit/pipeline';
import { choices, type Difference } from '../model/model.js';
import { flatOutline, outline } from '../model/outline.js';
import type { World } from '../model/world.js';
import { Definitions, type Definition } from './definitions.js';
import type { Aspects, Environment, Release, Settings, Solution } from './solution.shapes.js';

const MOST_CHARACTERS = 8_000_000;

const SOLUTIONS = `SELECT s.id, s.name, s.settings, s.digest, s.archived, s.version,
    (SELECT coalesce(json_object_agg(a.name, a.value), '{}') FROM solution_aspect a
     WHERE a.workspace_id = s.workspace_id AND a.solution_id = s.id AND a.value IS NOT NULL) AS aspects
  FROM solution s`;

export const builds = ({ role }: Seat): boolean => holds(role, 'solutions:build');

/** Whether a list of groups lets a member in. An empty one lets everyone. */
export const admits = (groups: readonly string[] | undefined, seat: Seat): boolean =>
  !groups?.length || groups.some((group) => seat.groups.includes(group));

export function releaseIn(solution: Solution, environment: Environment): Release | undefined {
  const { version, digest, settings, aspects } = solution;
  return environment === 'current'
    ? { version, digest, settings, variables: aspects.variables?.current ?? {} }
    : aspects[environment];
}

/** What an environment serves, if this member may open it. */
export function releaseFor(seat: Seat, solution: Solution, environment: Environment): Release | undefined {
  const release = releaseIn(solution, environment);
  return builds(seat) || (environment !== 'current' && admits(release?.settings.groups, seat)) ? release : undefined;
}

export const settingsInWords = (settings: Settings, groups: readonly Named[]): Settings => ({
  ...settings,
  groups: settings.groups?.map((id) => nameOf(id, groups)),
});

export const headOutline = (
  { name, settings }: Pick<Solution, 'name' | 'settings'>,
  groups: readonly Named[],
): JsonObject => ({
  name,
  ...outline(settings, groups),
});

/** The parts that differ between two definitions, with today's names. */
export const differencesOf = (from: Definition | undefined, to: Definition, reach: Reach): Difference[] =>
  from
    ? to
        .model(reach)
        .since(from.model(reach))
        .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after))
    : to.model(reach).parts.map((after) => ({ key: '', after }));

/** What is to differ in a solution's next version. */
interface Revised extends Partial<Pick<Solution, 'name' | 'settings' | 'archived'>> {
  readonly definition?: Definition;
}

/** Finds solutions, and writes their versions. Whoever writes has taken the solution from `Edits` first. */
@Injectable()
export class Solutions {
  constructor(
    private readonly objects: Objects,
    private readonly groups: GroupDirectory,
    private readonly catalogue: Catalogue,
    private readonly definitions: Definitions,
    private readonly versions: VersionStore,
  ) {}

  async world(call: Call): Promise<World> {
    const [reach, groups, tools] = await Promise.all([
      this.objects.whole(call),
      this.groups.all(call.db),
      this.catalogue.of(call.seat.workspace),
    ]);
    return {
      reach,
      groups,
      isOperation: (tool) => !this.catalogue.find(tool) && tools.some(({ name }) => name === tool),
    };
  }

  all(db: Session): Promise<Solution[]> {
    return db.rows(`${SOLUTIONS} WHERE NOT s.archived ORDER BY s.name`);
  }

  async visible({ db, seat }: Call): Promise<Solution[]> {
    return (await this.all(db)).filter((solution) => builds(seat) || releaseFor(seat, solution, 'production'));
  }

  byId(db: Session, id: string): Promise<Solution> {
    return db.one(`${SOLUTIONS} WHERE s.id = $1`, [id]);
  }

  /** One that the caller may open in no environment does not exist, as far as they can tell. */
  async named(call: Call, name: string): Promise<Solution> {
    const { db, seat } = call;
    const found = await db.first<Solution>(`${SOLUTIONS} WHERE lower(s.name) = lower($1) AND NOT s.archived`, [
      name.normalize(),
    ]);
    if (found && (builds(seat) || (releaseFor(seat, found, 'production') ?? releaseFor(seat, found, 'testing'))))
      return found;
    const known = (await this.visible(call)).map((solution) => solution.name);
    throw new Refusal('not_found', `There is no solution ${quote(name)} that you may open.${choices(name, known)}`);
  }

  async freeName({ tx }: Call, given: string, ownId?: string): Promise<string> {
    const name = checkedName(given);
    tx.lock('solution names');
    const holder = await tx.first<{ id: string }>(
      'SELECT id FROM solution WHERE lower(name) = lower($1) AND NOT archived',
      [name],
    );
    if (!holder || holder.id === ownId) return name;
    throw new Refusal('taken', `There is a solution ${quote(name)} already. Use it, or choose another name.`);
  }

  /** Writes the next version, unless nothing would differ. A new solution comes at version 0. */
  async save(call: Call, world: World, old: Solution, { definition: given, ...head }: Revised): Promise<Solution> {
    const { reach, groups } = world;
    const earlier = old.version === 0 ? undefined : await this.definitions.of(call.db, old.id, old);
    const definition = given ?? earlier;
    if (!definition) throw new Error('A new solution needs a definition.');
    if (definition.characters > MOST_CHARACTERS)
      throw new Refusal('too_large', 'A solution takes at most 8 MB. Split it.');
    const next = { ...old, ...head, digest: definition.digest, version: old.version + 1 };
    const { id, name, settings, digest, archived, version } = next;
    const differences = given ? differencesOf(earlier, given, reach) : [];
    const before = {
      ...headOutline(old, groups),
      ...flatOutline(
        differences.map((of) => of.before),
        groups,
      ),
    };
    const after = {
      ...headOutline(next, groups),
      ...flatOutline(
        differences.map((of) => of.after),
        groups,
      ),
    };
    if (earlier && !archived && JSON.stringify(before) === JSON.stringify(after)) return old;

    this.definitions.remember(definition);
    call.tx.send(
      `INSERT INTO solution VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (workspace_id, id) DO UPDATE SET
         (name, settings, digest, archived, version) = ($3, $4, $5, $6, $7)`,
      [call.tx.workspace, id, name, JSON.stringify(settings), digest, archived, version],
    );
    this.versions.append(call, { kind: 'solution' }, [
      {
        ...{ action: !earlier ? 'create' : archived ? 'archive' : 'update', id, label: old.name, version },
        ...{ before: earlier && before, after: archived ? undefined : after },
        state: { name, settings, parts: definition.stored.parts },
      },
    ]);
    return next;
  }

  unpublish(call: Call, solution: Solution, environment: 'testing' | 'production'): Promise<Solution> {
    return this.put(call, solution, environment, undefined, {
      before: { version: solution.aspects[environment]?.version },
    });
  }

  /** Sets or clears an aspect, unless it is so already. `shown` is its diff. */
  async put<Name extends keyof Aspects>(
    call: Call,
    solution: Solution,
    name: Name,
    value: Aspects[Name],
    shown: { readonly before?: JsonObject; readonly after?: JsonObject },
  ): Promise<Solution> {
    const old = solution.aspects[name];
    if (JSON.stringify(old) === JSON.stringify(value)) return solution;
    const { id, version } = await call.tx.one<{ id: string; version: number }>(
      `INSERT INTO solution_aspect AS a VALUES ($1, $2, $3, $4, $5, 1)
       ON CONFLICT (workspace_id, solution_id, name) DO UPDATE SET value = $5, version = a.version + 1 RETURNING id, version`,
      [call.tx.workspace, call.newId(), solution.id, name, value && JSON.stringify(value)],
    );
    const released = name === 'testing' || name === 'production';
    this.versions.append(call, { kind: released ? 'environment' : 'setting' }, [
      {
        ...{ action: !value ? 'archive' : shown.before ? 'update' : 'create', id, version, ...shown },
        ...{ label: `${name} of ${solution.name}`, state: { name, solution: solution.id, ...value } },
      },
    ]);
    return { ...solution, aspects: { ...solution.aspects, [name]: value } };
  }
}
