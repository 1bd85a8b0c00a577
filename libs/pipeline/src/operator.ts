import { Injectable } from '@nestjs/common';
import { Database, NO_WORKSPACE, type Writer } from '@remit/database';
import { Authenticator } from '@remit/identity';
import { IdSequence, quote, Refusal } from '@remit/kernel';
import { Audit } from './audit/audit.js';
import { Trace } from './audit/trace.js';

export interface OperatorCall extends Writer {
  /** Files the audit row under a workspace that the command has just made or found. */
  founded(workspaceId: string): void;
  /** Names the person whom the command is for, and files its audit row under each of their workspaces. */
  concernsPerson(personId: string): Promise<void>;
}

/** Runs a `remit` command's change as one audited transaction. Whoever can reach the database is trusted with it. */
@Injectable()
export class Operator {
  constructor(
    private readonly database: Database,
    private readonly authenticator: Authenticator,
    private readonly audit: Audit,
  ) {}

  /** @param slug The workspace to act in, if there is one. */
  async act<Result>(
    command: string,
    slug: string | null,
    work: (call: OperatorCall) => Promise<Result>,
  ): Promise<Result> {
    const trace = Object.assign(new Trace(null, null), { tool: `remit ${command}` });
    trace.effect = 'execute';
    trace.authorized = 'operator';
    const ids = new IdSequence(trace.correlationId);
    try {
      trace.workspaceId = slug === null ? NO_WORKSPACE : await this.idOf(slug);
      return await this.database.transaction(trace.workspaceId, async (tx) => {
        const founded = (workspaceId: string): void => void (trace.workspaceId = workspaceId);
        let traces = [trace];
        const concernsPerson = async (personId: string): Promise<void> => {
          const seats = (await this.authenticator.again(personId, null))?.seats ?? [];
          const homes = seats.length > 0 ? seats.map(({ workspace }) => workspace.id) : [NO_WORKSPACE];
          traces = homes.map((workspaceId) => Object.assign(new Trace(null, null), trace, { personId, workspaceId }));
        };
        const result = await work({ tx, author: trace, newId: () => ids.next(), founded, concernsPerson });
        trace.affected = tx.revisionCount;
        for (const each of traces) this.audit.commitWith(tx, each, 'done');
        return result;
      });
    } catch (error) {
      throw await this.audit.refused(trace, error);
    }
  }

  private async idOf(slug: string): Promise<string> {
    const [found] = await this.database.instance<{ id: string | null }>('SELECT workspace_id_of($1) AS id', [slug]);
    if (found?.id) return found.id;
    throw new Refusal('not_found', `There is no workspace ${quote(slug)}. Make it with: remit workspace create.`);
  }
}
