import type { ResourceKind } from '@remit/transport';

type Stamps = NonNullable<ResourceKind['watch']>['stamps'];

/** @param sql Selects `id` and `stamp` for the ids in $1. */
const stamps =
  (sql: string): Stamps =>
  (db, ids) =>
    db.rows(sql, [ids]);

const itemsOf = (data: object): unknown[] => ('items' in data && Array.isArray(data.items) ? data.items : []);

export const RESOURCES: readonly ResourceKind[] = [
  {
    name: 'objects',
    description: 'The objects that you may reach, and their relations.',
    uri: 'remit://objects',
    tool: 'object_map',
    params: () => ({}),
  },
  {
    name: 'object',
    description: "An object's definition.",
    uri: 'remit://objects/{object}',
    tool: 'object_show',
    params: (variables) => variables,
  },
  {
    name: 'record',
    description: 'A record as it is now.',
    uri: 'remit://records/{object}/{id}',
    tool: 'record_show',
    params: (variables) => variables,
    watch: {
      stamps: stamps('SELECT id, max(version)::text AS stamp FROM version WHERE id = ANY ($1) GROUP BY id'),
      // An archived record can no longer be read, and its subscribers should hear of that too.
      permit: (uri) => ({ tool: 'version_search', params: { uri, per_page: 1 } }),
    },
  },
  {
    name: 'record version',
    description: 'One version of a record, with who wrote it and by which call.',
    uri: 'remit://records/{object}/{id}/versions/{version}',
    tool: 'version_show',
    params: ({ version }, uri) => ({ uri: uri.replace(/\/versions\/[^/]*$/, ''), version }),
  },
  {
    name: 'proposal',
    description: 'A proposal with its diff, decisions and result.',
    uri: 'remit://proposals/{id}',
    tool: 'proposal_show',
    params: (variables) => variables,
    watch: { stamps: stamps('SELECT id, status AS stamp FROM approval WHERE id = ANY ($1)') },
  },
  {
    name: 'audit rows',
    description: 'The audit rows of one call.',
    uri: 'remit://events/{correlation_id}',
    tool: 'event_search',
    params: (variables) => variables,
    pick: (data) => itemsOf(data).length > 0 && { items: itemsOf(data) },
    watch: {
      stamps: stamps(
        'SELECT correlation_id AS id, count(*)::text AS stamp FROM event WHERE correlation_id = ANY ($1) GROUP BY 1',
      ),
    },
  },
  {
    name: 'exec',
    description: 'The state and progress of long-running work.',
    uri: 'remit://execs/{id}',
    tool: 'exec_search',
    params: (variables) => variables,
    pick: (data) => itemsOf(data)[0],
    watch: { stamps: stamps(`SELECT id, state || ' ' || progress AS stamp FROM exec WHERE id = ANY ($1)`) },
  },
];
