/** The audit rows of workspace $1 that the ledger has yet to take in. */
export const UNPOSTED = `
  SELECT * FROM event WHERE workspace_id = $1 AND (xact, seq) > (
    coalesce((SELECT xact FROM billing_account WHERE workspace_id = $1), '0'),
    coalesce((SELECT seq FROM billing_account WHERE workspace_id = $1), 0))`;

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
