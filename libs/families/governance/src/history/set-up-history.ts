import { Injectable } from '@nestjs/common';
import { atLeast } from '@remit/kernel';
import { HistoryParts } from './history-parts.js';

/** For each form of URI, the query for the thing's id and the person whose own it is. `$1` is the rest of the URI. */
const LOOKUPS = {
  workspace: 'SELECT id, NULL AS person_id FROM workspace',
  'members/<email or id>': `SELECT m.id, person_id FROM member m JOIN person p ON p.id = person_id
    WHERE lower($1) IN (m.id::text, p.email) ORDER BY m.archived, m.id DESC`,
  'groups/<name or id>': 'SELECT id, NULL AS person_id FROM member_group WHERE lower($1) IN (id::text, lower(name))',
  'grants/<id>': 'SELECT id, person_id FROM grant_seat WHERE id::text = lower($1)',
  'connections/<name>': 'SELECT id, NULL AS person_id FROM connection WHERE name = $1 ORDER BY archived, id DESC',
  'levels/<tool or pattern>':
    'SELECT id, NULL AS person_id FROM tool_level WHERE pattern = $1 ORDER BY archived, id DESC',
};

/** The history of a workspace's set-up. Like the audit trail, it is for admins and auditors, and each person's own. */
@Injectable()
export class SetUpHistory {
  constructor(parts: HistoryParts) {
    for (const [form, lookup] of Object.entries(LOOKUPS)) {
      parts.finds(form, async ({ db, seat, caller }, ...path) => {
        const found = await db.first<{ id: string; person_id: string | null }>(lookup, path);
        const open = seat.auditor || atLeast(seat.role, 'admin') || found?.person_id === caller.person.id;
        return found && open ? { id: found.id, show: (state) => state } : undefined;
      });
    }
  }
}
