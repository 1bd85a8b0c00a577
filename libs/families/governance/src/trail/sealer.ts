import type { KeyObject } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Transaction } from '@remit/database';
import { Background } from '@remit/pipeline';
import { Keyring } from '@remit/platform';
import { hashOf, keyFromSeed, publicKeyOf, signedLine, type Checkpoint, type Heading } from './trail-format.js';

const SEAL_MS = 10_000;
const ROWS_PER_CHECKPOINT = 10_000;

/** A place in a trail's order. */
export interface Place {
  readonly xact: string;
  readonly seq: number | string;
}

export const START: Place = { xact: '0', seq: 0 };

/**
 * The rows of trail $1 after ($2, $3), each with the line that is hashed and exported. Sealed rows must give the same
 * line for ever. People appear by id alone, so erasing one breaks no seal.
 */
export const rowsAfter = (until: string, limit: number): string => `
  SELECT xact, seq, at, (SELECT row_to_json(fields)::text FROM (
    SELECT 'event' AS type, to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') AS at, correlation_id,
      person_id, grant_id, authorized, tool, tool_version, permission, effect, outcome, refusal, affected, approval_id,
      app, branch, object) fields) AS line
  FROM event WHERE workspace_id = $1 AND (xact, seq) > ($2::xid8, $3::bigint) AND ${until}
  ORDER BY xact, seq LIMIT ${limit}`;

// Rows commit out of order, so a batch stops short of any transaction that is still open. No row leaves the database.
const NEXT_BATCH = `
  WITH batch AS (${rowsAfter('xact < (SELECT trail_place(pg_snapshot_xmin(pg_current_snapshot())))', ROWS_PER_CHECKPOINT)})
  SELECT * FROM (SELECT xact, seq FROM batch ORDER BY xact DESC, seq DESC LIMIT 1) place, (
    SELECT count(*) AS rows, min(at) AS earliest, max(at) AS latest,
      encode(sha256(convert_to(string_agg(line || chr(10), '' ORDER BY xact, seq), 'UTF8')), 'hex') AS rows_hash
    FROM batch) totals`;

interface Batch extends Place, Pick<Checkpoint, 'rows' | 'rows_hash'> {
  readonly earliest: string;
  readonly latest: string;
}

/** Seals each workspace's audit rows into a chain of signed checkpoints. */
@Injectable()
export class Sealer implements OnModuleInit {
  readonly publicKey: string;
  private readonly key: KeyObject;

  constructor(
    private readonly database: Database,
    keyring: Keyring,
    background: Background,
  ) {
    this.key = keyFromSeed(keyring.derive('audit checkpoints'));
    this.publicKey = publicKeyOf(this.key);
    background.assign(SEAL_MS, async () => {
      for (const { id } of await database.instance<{ id: string }>('SELECT unsealed_trails() AS id'))
        await this.seal(id);
    });
  }

  /** Before any call is audited, so that after a restore new rows still come after the old ones. */
  async onModuleInit(): Promise<void> {
    await this.database.instance('SELECT resume_trail()');
  }

  async seal(workspace: string): Promise<void> {
    let sealed: number;
    do sealed = await this.database.transaction(workspace, (tx) => this.sealBatch(tx));
    while (sealed === ROWS_PER_CHECKPOINT);
  }

  heading(workspace: string, first: number, last: number): string {
    const heading: Heading = { type: 'export', workspace, first, last, public_key: this.publicKey };
    return signedLine(heading, this.key);
  }

  private async sealBatch(tx: Transaction): Promise<number> {
    const { workspace } = tx;
    tx.lock('seal');
    const last = await tx.first<Place & { number: number; line: string }>(
      'SELECT number, xact, seq, line FROM checkpoint WHERE trail = $1 ORDER BY number DESC LIMIT 1',
      [workspace],
    );
    const { xact, seq } = last ?? START;
    const batch = await tx.first<Batch>(NEXT_BATCH, [workspace, xact, seq]);
    if (!batch) return 0;

    const checkpoint: Checkpoint = {
      ...{
        type: 'checkpoint',
        workspace,
        number: (last?.number ?? 0) + 1,
        rows: batch.rows,
        rows_hash: batch.rows_hash,
      },
      previous: last ? hashOf(last.line) : null,
      sealed_at: new Date().toISOString(),
    };
    tx.send(
      'INSERT INTO checkpoint (trail, number, xact, seq, earliest, latest, line) VALUES ($1, $2, $3, $4, $5, $6, $7)',
      [
        workspace,
        checkpoint.number,
        batch.xact,
        batch.seq,
        batch.earliest,
        batch.latest,
        signedLine(checkpoint, this.key),
      ],
    );
    return batch.rows;
  }
}
