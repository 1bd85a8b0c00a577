import { Injectable } from '@nestjs/common';
import type { Session, Writer } from '@remit/database';
import type { Connection } from '../connection/connection.js';
import { summaryOf, type ImportReport } from '../connection/connection.shapes.js';
import { Connections } from '../connection/connections.js';
import { Imports, type Read } from './imports.js';

const RECENT_DAYS = 30;

/** Saves a connection together with the operations of a description, and says how they differ from those before. */
@Injectable()
export class Renewals {
  constructor(
    private readonly connections: Connections,
    private readonly imports: Imports,
  ) {}

  async apply(
    writer: Writer,
    old: Connection | undefined,
    fields: Omit<Connection, 'importId' | 'facts' | 'version'>,
    read: Read,
  ): Promise<ImportReport> {
    await this.connections.lock(writer.tx, fields.name, old);
    const { difference, ...imported } = await this.imports.add(writer, fields.name, old, read);
    const { added, changed, breaking, removed } = difference;
    const told = {
      new_at_deny: old ? added : [],
      changed,
      new_version_at_deny: breaking.map(({ name, why }) => `${name}: ${why}`),
      removed,
      recent_callers: await this.callersOf(writer.tx, [...breaking.map(({ name }) => name), ...removed]),
    };
    const filled = Object.fromEntries(Object.entries(told).filter(([, list]) => list.length > 0));
    const connection = await this.connections.save(writer, old, { ...fields, ...imported }, filled);
    return { ...summaryOf(connection), left_out_count: connection.facts.leftOut.length, ...difference };
  }

  /** Who would be cut off, going by the audit trail. */
  private async callersOf(db: Session, tools: readonly string[]): Promise<string[]> {
    if (tools.length === 0) return [];
    const rows = await db.rows<{ caller: string }>(
      `SELECT DISTINCT e.tool || ' by ' || coalesce(g.name || ' for ', '') || p.email AS caller
       FROM event e JOIN person p ON p.id = e.person_id LEFT JOIN access_grant g ON g.id = e.grant_id
       WHERE e.workspace_id = $1 AND e.at > now() - make_interval(days => $2) AND e.tool = ANY ($3) AND e.outcome = 'done'
       ORDER BY 1 LIMIT 200`,
      [db.workspace, RECENT_DAYS, tools],
    );
    return rows.map(({ caller }) => caller);
  }
}
