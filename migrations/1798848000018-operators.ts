import { AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** Feedback, and the little that operators see and do across workspaces. */
export class Operators1798848000018 extends SqlMigration {
  protected readonly sql = String.raw`
    CREATE TABLE feedback (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      kind text NOT NULL,
      text text NOT NULL,
      person_id uuid NOT NULL REFERENCES person,
      grant_id uuid REFERENCES access_grant,
      calls json NOT NULL,
      at timestamptz NOT NULL DEFAULT now(),
      verdict text,
      note text,
      reviewer_id uuid REFERENCES person,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE INDEX feedback_by_time ON feedback (workspace_id, at);
    ${confine('feedback', 'SELECT, INSERT, UPDATE')}

    CREATE FUNCTION operated_workspaces()
      RETURNS TABLE (slug text, name text, archived boolean, plan text, standing text, balance bigint, owners text)
      LANGUAGE sql STABLE ${AS_OWNER} AS $$
        SELECT slug, name, archived, plan, coalesce(standing, 'good'),
          coalesce((SELECT balance FROM ledger_entry WHERE workspace_id = w.id ORDER BY number DESC LIMIT 1), 0),
          (SELECT string_agg(email, ', ' ORDER BY email) FROM member m JOIN person p ON p.id = m.person_id
           WHERE m.workspace_id = w.id AND role = 'owner' AND NOT m.archived)
        FROM workspace w
        LEFT JOIN billing_terms t ON t.workspace_id = w.id
        LEFT JOIN billing_account a ON a.workspace_id = w.id
      $$;

    -- An artifact that only its maker sees is nobody else's concern.
    CREATE FUNCTION operated_sites()
      RETURNS TABLE (kind text, slug text, name text, label text, access text, taken_down text, limits json)
      LANGUAGE sql STABLE ${AS_OWNER} AS $$
        SELECT 'app', slug, a.name, label, access, taken_down, limits
        FROM app a JOIN workspace w ON w.id = a.workspace_id WHERE NOT a.archived
        UNION ALL SELECT 'artifact', slug, a.name, label, access, taken_down, '{}'
        FROM artifact a JOIN workspace w ON w.id = a.workspace_id
        WHERE taken_down IS NOT NULL OR (NOT a.archived AND access <> 'self')
      $$;

    CREATE FUNCTION literal_pattern(text) RETURNS text LANGUAGE sql IMMUTABLE
      RETURN regexp_replace($1, '[^[:alnum:]]', '\\\&', 'g');

    -- Takes a person's address and names out of all that Remit itself wrote them into. Audit rows have only the id.
    CREATE FUNCTION erase_person(the_person uuid) RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$
    DECLARE
      address text := (SELECT email FROM person WHERE id = the_person);
      anonymous text := the_person || '@erased.invalid';
      mention text := '(?<![\w.+-])' || literal_pattern(address) || '(?![\w-]|\.\w)';
      names text := (
        SELECT coalesce(string_agg(literal_pattern(to_json(name)::text), '|'), mention)
        FROM (SELECT name FROM person WHERE id = the_person UNION SELECT name FROM member WHERE person_id = the_person) n);
      homes uuid[] := ARRAY(
        SELECT workspace_id FROM member WHERE person_id = the_person
        UNION SELECT workspace_id FROM invitation WHERE email = address
        UNION SELECT workspace_id FROM scim_resource WHERE target_id = the_person);
      place record;
    BEGIN
      PERFORM set_config('remit.erasing', 'on', true);
      UPDATE version SET state = (state::jsonb - 'name')::json WHERE id IN (
        SELECT id FROM member WHERE person_id = the_person UNION SELECT id FROM access_grant WHERE person_id = the_person);
      UPDATE version SET state = '{}' WHERE id IN (
        SELECT id FROM scim_resource WHERE target_id = the_person UNION SELECT id FROM sso_identity WHERE person_id = the_person);
      UPDATE scim_resource SET archived = true, name = anonymous, document = '{}' WHERE target_id = the_person;
      UPDATE invitation SET status = 'withdrawn' WHERE email = address AND status = 'open';
      FOR place IN SELECT * FROM (VALUES
        ('version', 'state', 'json', 'object_id IS NULL'),
        ('invitation', 'email', 'text', 'true'),
        ('app_deployment', 'person', 'text', 'true'),
        ('approval', 'summary', 'text', 'true'),
        ('approval', 'calls', 'json', 'true'),
        ('approval_change', 'change', 'json', 'true'),
        ('proposal', 'decisions', 'json', 'true'),
        ('proposal', 'results', 'json', 'true'),
        ('exec', 'payload', 'json', 'ended_at IS NOT NULL'),
        ('exec', 'reply', 'json', 'true'),
        ('exec', 'refusal', 'json', 'true'),
        ('idempotency_key', 'reply', 'json', 'true')) places (tab, col, type, condition)
      LOOP
        EXECUTE format($q$
          UPDATE %1$I SET %2$I = regexp_replace(regexp_replace(%2$I::text, $1, $2, 'gi'), $3, '"Erased"', 'g')::%3$s
          WHERE workspace_id = ANY ($4) AND %4$s AND %2$I::text ~* $1 $q$, place.tab, place.col, place.type, place.condition)
        USING mention, anonymous, names, homes;
      END LOOP;
      PERFORM set_config('remit.erasing', 'off', true);

      UPDATE member SET name = NULL WHERE person_id = the_person AND name IS NOT NULL;
      UPDATE secret SET sealed = NULL WHERE workspace_id = ANY (homes) AND owner LIKE '%/' || the_person;
      DELETE FROM oauth_record WHERE grant_id IN (SELECT id FROM access_grant WHERE person_id = the_person);
      UPDATE access_grant SET name = 'Erased', expires_at = least(expires_at, now()) WHERE person_id = the_person;
      DELETE FROM sso_identity WHERE person_id = the_person;
      DELETE FROM passkey WHERE person_id = the_person;
      DELETE FROM credential WHERE person_id = the_person;
      UPDATE person SET email = anonymous, name = NULL WHERE id = the_person;
    END $$;
  `;
}
