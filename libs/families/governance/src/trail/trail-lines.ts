import type { Session } from '@remit/database';
import { rowsAfter, START, type Place } from './sealer.js';

/** No row's line is shorter. */
const LINE_CHARACTERS = 300;

/** The rows after a place, up to the end of a checkpoint. */
export interface Stretch extends Place {
  readonly last: number;
}

// Each checkpoint comes after the last row that it seals.
const linesOf = (limit: number): string => `
  SELECT * FROM (
    (SELECT xact, seq, NULL::integer AS number, line FROM (${rowsAfter('(xact, seq) <= (SELECT xact, seq FROM checkpoint WHERE trail = $1 AND number = $4)', limit)}) r)
    UNION ALL
    (SELECT xact, seq, number, line FROM checkpoint
     WHERE trail = $1 AND (xact, seq) > ($2::xid8, $3::bigint) AND number <= $4 ORDER BY number LIMIT ${limit})
  ) lines ORDER BY xact, seq, number NULLS FIRST LIMIT ${limit}`;

export interface Lines {
  readonly jsonl: string;
  readonly rows: number;
  /** What did not fit. */
  readonly rest?: Stretch;
}

/**
 * The checkpoints that seal the rows of a time, as far as they have not been archived. Rows are not sealed in the order
 * of their times, so each end is found alone: with no `since`, the stretch leaves out no checkpoint before its last.
 */
export async function stretchOf(
  db: Session,
  since = '-infinity',
  until = 'infinity',
): Promise<(Stretch & { readonly first: number }) | undefined> {
  const range = await db.first<{ first: number; last: number; start: Place | null }>(
    `SELECT first, last, (SELECT json_build_object('xact', xact::text, 'seq', seq::text) FROM checkpoint
                          WHERE trail = $1 AND number = first - 1) AS start
     FROM (SELECT min(number) FILTER (WHERE latest >= $2) AS first, max(number) FILTER (WHERE earliest < $3) AS last
           FROM checkpoint
           WHERE trail = $1 AND number > (SELECT coalesce(max(last), 0) FROM trail_archive WHERE trail = $1)) wanted
     WHERE first <= last`,
    [db.workspace, since, until],
  );
  return range && { ...(range.start ?? START), first: range.first, last: range.last };
}

/** About this many characters from the start of a stretch. */
export async function linesIn(db: Session, stretch: Stretch, characters: number): Promise<Lines> {
  const { xact, seq, last } = stretch;
  const lines = await db.rows<Place & { number: number | null; line: string }>(
    linesOf(Math.ceil(characters / LINE_CHARACTERS) + 3),
    [db.workspace, xact, seq, last],
  );
  let [jsonl, rows, rest] = ['', 0, stretch];
  for (const next of lines) {
    // A page never ends between a row and the checkpoint that shares its place.
    if (next.number === null && jsonl.length >= characters) return { jsonl, rows, rest };
    jsonl += `${next.line}\n`;
    if (next.number === null) rows += 1;
    rest = { xact: next.xact, seq: next.seq, last };
  }
  return { jsonl, rows };
}
