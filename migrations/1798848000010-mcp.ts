import { SqlMigration } from './sql-migration.js';

/** The little that the MCP endpoint remembers between requests, kept here so that any replica can serve the next. */
export class Mcp1798848000010 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE mcp_question (
      id text PRIMARY KEY,
      grant_id uuid NOT NULL,
      asked json NOT NULL,
      expires_at timestamptz NOT NULL
    );
    CREATE INDEX mcp_question_expiring ON mcp_question (expires_at);

    CREATE TABLE mcp_subscription (
      grant_id uuid NOT NULL,
      session text NOT NULL,
      uri text NOT NULL,
      stamp text NOT NULL,
      expires_at timestamptz NOT NULL,
      PRIMARY KEY (grant_id, session, uri)
    );
    CREATE INDEX mcp_subscription_expiring ON mcp_subscription (expires_at);
    GRANT SELECT, INSERT, UPDATE, DELETE ON mcp_question, mcp_subscription TO remit_app;
  `;
}
