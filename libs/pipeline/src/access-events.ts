import { Injectable } from '@nestjs/common';
import { Database, NO_WORKSPACE, type Writer } from '@remit/database';
import type { Caller } from '@remit/identity';
import { IdSequence } from '@remit/kernel';
import { Audit } from './audit/audit.js';
import { Trace, type Authorization } from './audit/trace.js';

export interface AccessEvent extends Writer {
  /** Names whose doing it is, before anything is written. Its audit row is filed under each of these seats. */
  by(personId: string, seats?: Caller['seats']): void;
  through(grantId: string): void;
  /** Files the audit row under a workspace that has just been made. */
  founded(workspaceId: string): void;
}

interface Occasion {
  /** Stands in the audit trail where a tool's name would. */
  readonly name: string;
  readonly workspaceId?: string;
  readonly authorized?: Authorization;
  readonly readOnly?: boolean;
}

/** Changes that no tool makes: sign-ins, consents, SCIM, `remit` commands, payments. Each is audited like a call. */
@Injectable()
export class AccessEvents {
  constructor(
    private readonly database: Database,
    private readonly audit: Audit,
  ) {}

  async record<Result>(occasion: Occasion, work: (event: AccessEvent) => Promise<Result>): Promise<Result> {
    const { name: tool, workspaceId = NO_WORKSPACE, authorized = 'console', readOnly } = occasion;
    const trace = Object.assign(new Trace(null, null), { tool, workspaceId, authorized });
    trace.effect = readOnly ? 'read' : 'execute';
    const ids = new IdSequence(trace.correlationId);
    let homes = [workspaceId];
    const by: AccessEvent['by'] = (personId, seats = []) => {
      Object.assign(trace, { personId });
      if (seats.length > 0) homes = seats.map(({ workspace }) => workspace.id);
    };
    const through = (grantId: string): void => void Object.assign(trace, { grantId });
    const founded = (home: string): void => void (homes = [home]);
    try {
      return await this.database.transaction(workspaceId, async (tx) => {
        const result = await work({ tx, author: trace, newId: () => ids.next(), by, through, founded });
        trace.affected = tx.revisionCount;
        for (const home of homes) {
          this.audit.commitWith(tx, Object.assign(new Trace(null, null), trace, { workspaceId: home }), 'done');
        }
        return result;
      });
    } catch (error) {
      throw await this.audit.refused(trace, error);
    }
  }
}
