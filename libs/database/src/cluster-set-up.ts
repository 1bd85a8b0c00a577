// What Remit needs of the cluster, and a dump of the database therefore lacks. Migrations and a restore both run it.
import { APP_ROLE } from './endpoint.js';

/** The role has no password, so it can log in only where the embedded server's private socket lets it. */
export const CREATE_APP_ROLE = `
  DO $$ BEGIN
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = '${APP_ROLE}') THEN
      CREATE ROLE ${APP_ROLE} LOGIN;
    END IF;
    IF NOT pg_has_role('${APP_ROLE}', 'USAGE') THEN
      GRANT ${APP_ROLE} TO CURRENT_USER;
    END IF;
  END $$;`;

/**
 * Under row-level security only leakproof comparisons may use an index. Those of numeric raise no error that could
 * reveal a value, but PostgreSQL does not mark them, and only a superuser can.
 */
export const MARK_DECIMALS_LEAKPROOF = `
  DO $$
  DECLARE comparison text;
  BEGIN
    IF current_setting('is_superuser') = 'on' THEN
      FOREACH comparison IN ARRAY ARRAY['eq', 'lt', 'le', 'gt', 'ge'] LOOP
        EXECUTE format('ALTER FUNCTION numeric_%s(numeric, numeric) LEAKPROOF', comparison);
      END LOOP;
    END IF;
  END $$;`;
