import { appendOnly, AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** What workspaces use and pay. Every amount is in millionths of the currency's unit. */
export class Billing1798848000017 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE billing_terms (
      workspace_id uuid PRIMARY KEY REFERENCES workspace,
      id uuid NOT NULL,
      plan text,
      spending_limit bigint,
      reload_below bigint,
      reload_amount bigint,
      version integer NOT NULL
    );
    ${confine('billing_terms', 'SELECT, INSERT, UPDATE')}

    CREATE TABLE billing_account (
      workspace_id uuid PRIMARY KEY REFERENCES workspace,
      standing text NOT NULL DEFAULT 'good',
      told text NOT NULL DEFAULT 'good',
      overdue_since timestamptz,
      -- The place in the audit trail up to which calls are in the ledger.
      xact xid8 NOT NULL DEFAULT '0',
      seq bigint NOT NULL DEFAULT 0,
      customer text UNIQUE,
      card json,
      reload json,
      declined text
    );
    ${confine('billing_account', 'SELECT, INSERT, UPDATE')}

    -- The entries of one posting share a key, which is never posted again. Each has the balance that it left.
    CREATE TABLE ledger_entry (
      workspace_id uuid NOT NULL REFERENCES workspace,
      number bigint NOT NULL,
      key text NOT NULL,
      at timestamptz NOT NULL DEFAULT now(),
      kind text NOT NULL CHECK (kind IN ('usage', 'top_up', 'credit')),
      day date,
      meter text,
      app text,
      branch text,
      quantity bigint,
      amount bigint NOT NULL,
      balance bigint NOT NULL,
      PRIMARY KEY (workspace_id, number)
    );
    CREATE INDEX ledger_entry_by_key ON ledger_entry (workspace_id, key);
    CREATE INDEX ledger_entry_top_ups ON ledger_entry (workspace_id) WHERE kind = 'top_up';
    ${confine('ledger_entry', 'SELECT, INSERT')}
    ${appendOnly('ledger_entry')}

    -- The ledger's usage, summed by day, so that a year of it is quick to read.
    CREATE TABLE usage_day (
      workspace_id uuid NOT NULL,
      day date NOT NULL,
      meter text NOT NULL,
      app text,
      branch text,
      quantity bigint NOT NULL,
      cost bigint NOT NULL,
      UNIQUE NULLS NOT DISTINCT (workspace_id, day, meter, app, branch)
    );
    ${confine('usage_day', 'SELECT, INSERT, UPDATE')}

    CREATE FUNCTION open_accounts() RETURNS SETOF uuid LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT w.id FROM workspace w
      LEFT JOIN billing_account a ON a.workspace_id = w.id
      LEFT JOIN LATERAL (
        SELECT true AS found FROM event e
        WHERE e.workspace_id = w.id AND (e.xact, e.seq) > (coalesce(a.xact, '0'), coalesce(a.seq, 0))
        ORDER BY e.xact, e.seq LIMIT 1) unposted ON true
      WHERE unposted.found OR (NOT w.archived AND (a.standing <> 'good' OR a.told <> 'good' OR a.reload IS NOT NULL
        OR (a.card IS NOT NULL AND a.declined IS NULL)))
    $$;

    CREATE FUNCTION workspaces_without_posting(wanted text) RETURNS SETOF uuid LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT id FROM workspace w
      WHERE NOT archived AND NOT EXISTS (SELECT FROM ledger_entry WHERE workspace_id = w.id AND key = wanted)
    $$;

    CREATE FUNCTION workspace_of_customer(wanted text) RETURNS uuid LANGUAGE sql STABLE ${AS_OWNER}
      RETURN (SELECT workspace_id FROM billing_account WHERE customer = wanted);
  `;
}
