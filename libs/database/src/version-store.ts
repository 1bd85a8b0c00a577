import { Injectable } from '@nestjs/common';
import { fieldChanges, type Action, type Change, type JsonObject } from '@remit/kernel';
import type { Transaction } from './transaction.js';

/** Who makes a change, and by which call. The operator's commands have no person. */
export interface Author {
  readonly correlationId: string;
  readonly tool: string;
  readonly personId: string | null;
  readonly grantId: string | null;
}

/** All that code needs to change governed data. A tool's `Call` is one. */
export interface Writer {
  readonly tx: Transaction;
  readonly author: Author;
  /** An id for a new thing. It is the same in a call's dry run and in its approved run. */
  newId(): string;
}

export interface Subject {
  /** What people call such a thing. */
  readonly kind: string;
  /** The object, if the things are its records. */
  readonly object?: { readonly id: string; readonly name: string };
  /** The id of the group whose approval any change to these things needs. */
  readonly stewards?: string;
}

/** A new version of one thing. */
export interface Revision {
  readonly action: Action;
  readonly id: string;
  readonly label: string;
  readonly version: number;
  /** The fields as a person should see them before and after. */
  readonly before?: JsonObject;
  readonly after?: JsonObject;
  /** The whole new state as history keeps it, if that is not `after`. */
  readonly state?: JsonObject;
  /** For a record that existed: the whole state that this one replaces, in the same form. Rules test both. */
  readonly previous?: JsonObject;
  /** For a new record, if who may see its diff depends on it: the id of the person who creates it. */
  readonly createdBy?: string;
}

export interface Written {
  readonly subject: Subject;
  readonly revisions: readonly Revision[];
}

export function diffOf(written: readonly Written[]): Change[] {
  return written.flatMap(({ subject: { kind, object }, revisions }) =>
    revisions.map(({ action, id, label, version, createdBy, before, after }) => ({
      action,
      kind,
      ...(object && { object: object.name }),
      id,
      label,
      version,
      ...(createdBy && { created_by: createdBy }),
      fields: fieldChanges(before, after),
    })),
  );
}

/** The history of all governed data. What passes through it is also the diff of a dry run. */
@Injectable()
export class VersionStore {
  append({ tx, author }: Writer, subject: Subject, revisions: readonly Revision[]): void {
    if (revisions.length === 0) return;
    tx.written.push({ subject, revisions });
    const rows = revisions.map(({ id, version, action, state, after, before }) => ({
      id,
      version,
      action,
      state: state ?? after ?? before,
    }));
    tx.send(
      `INSERT INTO version (workspace_id, kind, object_id, correlation_id, tool, person_id, grant_id,
                            id, version, action, state)
       SELECT $1, $2, $3, $4, $5, $6, $7, id, version, action, state
       FROM json_to_recordset($8) AS given (id uuid, version integer, action text, state json)`,
      [
        tx.workspace,
        subject.kind,
        subject.object?.id,
        author.correlationId,
        author.tool,
        author.personId,
        author.grantId,
        JSON.stringify(rows),
      ],
    );
  }
}
