import { Injectable } from '@nestjs/common';
import type { Session } from '@remit/database';
import { newId, quote, Refusal } from '@remit/kernel';
import type { Reach } from '@remit/objects';
import type { Call } from '@remit/pipeline';
import { LRUCache } from 'lru-cache';
import type { Difference, Model, Part } from '../model/model.js';
import type { DesignRef } from '../model/options.js';
import { problemsIn, type Standing } from '../model/problems.js';
import { Dictionary } from '../model/storage.js';
import type { World } from '../model/world.js';
import { Definition, Definitions } from '../solution/definitions.js';
import { Solutions } from '../solution/solutions.js';
import { Edits, IDLE_SECONDS, type Edit, type Taken } from './edits.js';

/** The staged parts on top of the solution as it is stored now. */
export interface Merged {
  readonly definition: Definition;
  /** Why it cannot be saved, in sentences. */
  readonly conflicts: readonly string[];
}

/** What edits have staged. PostgreSQL has it all, and this process remembers the models that it has just made. */
@Injectable()
export class WorkingCopies {
  private readonly recent = new LRUCache<string, { stamp: string; reach: Reach; model: Model }>({
    max: 100,
    ttl: IDLE_SECONDS * 1000,
  });

  constructor(
    private readonly solutions: Solutions,
    private readonly definitions: Definitions,
    private readonly edits: Edits,
  ) {}

  /** A solution's current model, or its edit's. */
  async design(call: Call, { solution: name, edit: id }: DesignRef): Promise<Standing> {
    const [solution, world] = await Promise.all([this.solutions.named(call, name), this.solutions.world(call)]);
    if (id === undefined)
      return { world, model: (await this.definitions.of(call.db, solution.id, solution)).model(world.reach) };
    const { edit } = await this.edits.toRead(call, id);
    if (edit.solution_id !== solution.id)
      throw new Refusal('invalid', `That edit is not of the solution ${quote(name)}.`);
    return { world, model: await this.model(call.db, edit, world.reach) };
  }

  base(db: Session, edit: Edit): Promise<Definition> {
    return this.definitions.of(db, edit.solution_id, edit);
  }

  async model(db: Session, edit: Edit, reach: Reach): Promise<Model> {
    const known = this.recent.get(edit.id);
    if (known?.stamp === edit.stamp && known.reach === reach) return known.model;
    const [base, staged] = await Promise.all([this.base(db, edit), this.staged(db, edit)]);
    return base.model(reach).patched(Dictionary.of(reach).spoken(staged));
  }

  /** @param asks Whether any of the tools was at ask. */
  stage(
    { tx }: Call,
    edit: Edit,
    before: Model,
    { model, world: { reach } }: Standing,
    tools: Iterable<string>,
    asks: boolean,
  ): void {
    const dictionary = Dictionary.of(reach);
    const rows = model.since(before).map(({ key, after }) => ({ key, part: after && dictionary.stored(after, model) }));
    const stamp = newId();
    tx.send(
      `INSERT INTO solution_edit_part SELECT $1, $2, key, part FROM json_to_recordset($3) AS given (key text, part json)
       ON CONFLICT (workspace_id, edit_id, key) DO UPDATE SET part = excluded.part`,
      [tx.workspace, edit.id, JSON.stringify(rows)],
    );
    tx.send('UPDATE solution_edit SET stamp = $2, tools = $3, asks = asks OR $4 WHERE id = $1', [
      ...[edit.id, stamp, [...new Set([...edit.tools, ...tools])], asks],
    ]);
    this.recent.set(edit.id, { stamp, reach, model });
  }

  async merged(db: Session, { edit, solution }: Taken, world: World): Promise<Merged> {
    const [base, now, staged] = await Promise.all([
      this.base(db, edit),
      this.definitions.of(db, solution.id, solution),
      this.staged(db, edit),
    ]);
    const clashes = staged
      .filter(({ key }) => base !== now && JSON.stringify(base.stored.at(key)) !== JSON.stringify(now.stored.at(key)))
      .map(({ key }) => `The ${key} was also changed outside this edit.`);
    const definition = new Definition(now.stored.patched(staged));
    const [model, earlier] = [definition.model(world.reach), now.model(world.reach)];
    return { definition, conflicts: [...clashes, ...problemsIn({ model, world }, { model: earlier, world })] };
  }

  private async staged(db: Session, { id }: Edit): Promise<Difference[]> {
    const rows = await db.rows<{ key: string; part: Part | null }>(
      'SELECT key, part FROM solution_edit_part WHERE workspace_id = $1 AND edit_id = $2 ORDER BY key',
      [db.workspace, id],
    );
    return rows.map(({ key, part }) => ({ key, after: part ?? undefined }));
  }
}
