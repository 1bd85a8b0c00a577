/**
 * The audit rows of workspace $1 that the ledger has yet to take in. Under row-level security a coalesce outside the
 * subqueries would keep the comparison from the index.
 */
const AFTER_POSTED = `
  SELECT * FROM event WHERE workspace_id = $1 AND (xact, seq) > (
    (SELECT coalesce(max(xact), '0') FROM billing_account WHERE workspace_id = $1),
    (SELECT coalesce(max(seq), 0) FROM billing_account WHERE workspace_id = $1))`;

/** All of them. The planner expects a third of the trail and would scan it, but under an unknown limit takes the index. */
export const UNPOSTED = `${AFTER_POSTED} ORDER BY xact, seq LIMIT (SELECT NULL::bigint)`;

/**
 * The uses that these audit rows stand for. A call has one row that says `done`, however often it was held, tried or
 * replayed, so counting those counts it once and costs the call nothing. The console's own reads and clicks are free.
 */
export const usesIn = (events: string): string => `
  SELECT at::date AS day, meter, app, branch, count(*) AS quantity
  FROM ${events} e, LATERAL (VALUES
    ('tool_calls', outcome = 'done' AND authorized IN ('standing', 'confirmed', 'approved') AND permission IS NOT NULL),
    ('outbound_calls', permission = 'operations:call' AND (outcome = 'done' OR refusal IN ('upstream', 'outcome_unknown')))
  ) meters (meter, counts)
  WHERE counts GROUP BY 1, 2, 3, 4`;

const ROWS_PER_POSTING = 200_000;

/** Moves the account's place on, and returns what it passed. It stops short of any transaction that is still open. */
export const TAKE_CALLS = `
  WITH batch AS (
    ${AFTER_POSTED} AND xact < (SELECT trail_place(pg_snapshot_xmin(pg_current_snapshot())))
    ORDER BY xact, seq LIMIT ${ROWS_PER_POSTING})
  UPDATE billing_account SET (xact, seq) = (last.xact, last.seq)
  FROM (SELECT xact, seq FROM batch ORDER BY xact DESC, seq DESC LIMIT 1) last WHERE workspace_id = $1
  RETURNING 'calls to ' || last.xact || '-' || last.seq AS key, (SELECT json_agg(uses) FROM (${usesIn('batch')}) uses) AS uses`;
