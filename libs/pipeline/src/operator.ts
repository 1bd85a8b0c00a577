import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { quote, Refusal } from '@remit/kernel';
import { AccessEvents, type AccessEvent } from './access-events.js';

/** Runs a `remit` command's change as one audited transaction. Whoever can reach the database is trusted with it. */
@Injectable()
export class Operator {
  constructor(
    private readonly database: Database,
    private readonly events: AccessEvents,
  ) {}

  /** @param slug The workspace to act in, if there is one. */
  async act<Result>(
    command: string,
    slug: string | null,
    work: (call: AccessEvent) => Promise<Result>,
  ): Promise<Result> {
    const [found] = await this.database.instance<{ id: string | null }>('SELECT workspace_id_of($1) AS id', [slug]);
    const occasion = { name: `remit ${command}`, workspaceId: found?.id ?? undefined, authorized: 'operator' } as const;
    return this.events.record(occasion, (event) => {
      if (slug === null || occasion.workspaceId !== undefined) return work(event);
      throw new Refusal('not_found', `There is no workspace ${quote(slug)}. Make it with: remit workspace create.`);
    });
  }
}
