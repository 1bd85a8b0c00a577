import { filterSql, type Params } from '@remit/database';
import { fingerprint, namesIn, parseFilter, quote, Refusal, type Filter, type JsonObject } from '@remit/kernel';
import { Field } from '../dimension/dimension.js';
import { BUILT_IN, byName, Source, type Standing } from '../object/source.js';
import { aggregateField } from './aggregates.js';
import { Joins, type Targets } from './joins.js';
import type { Query } from './view.shapes.js';

function filterOf(where: JsonObject, joins: Joins): Filter<Field> {
  return parseFilter(where, byName(namesIn(where).map((path) => joins.field(path, 'where'))));
}

function keysOf({ group_by = [] }: Query, joins: Joins): Field[] {
  const keys = group_by.map((path) => joins.field(path, 'group_by'));
  const json = keys.find(({ type }) => type === 'json');
  if (json) throw new Refusal('invalid', `group_by names ${json.name}, which is JSON and cannot be grouped by.`);
  return keys;
}

function groupedColumns(keys: readonly Field[], { dimensions, aggregates }: Query, joins: Joins): Field[] {
  if (dimensions?.length) throw new Refusal('invalid', 'A query that groups has group_by in place of dimensions.');
  const wanted = aggregates?.length ? aggregates : [{ function: 'count' as const }];
  return [...keys, ...wanted.map((aggregate, nth) => aggregateField(aggregate, joins, `aggregates[${nth}]`))];
}

const plainColumns = ({ dimensions }: Query, joins: Joins): Field[] =>
  (dimensions?.length ? dimensions : joins.base.dimensions.map(({ name }) => name))
    .filter((path) => path !== 'id')
    .map((path) => joins.field(path, 'dimensions'));

/** A group is no record, so its id comes from its keys and its times from the records in it. */
const groupHead = (keys: readonly Field[]): string =>
  `md5(ROW(${keys.map(({ column }) => column).join(', ')})::text)::uuid AS id, 1 AS version,
   coalesce(min(t0.created_at), now()) AS created_at, coalesce(max(t0.updated_at), now()) AS updated_at,
   NULL::uuid AS created_by`;

const RECORD_HEAD = BUILT_IN.map(({ column }) => `t0.${column}`).join(', ');

/** A query, saved or not, over what one caller may read. It has no rights of its own. */
export class View extends Source {
  override readonly defaultSort: readonly string[];
  readonly limits: string | undefined;

  private constructor(
    name: string,
    private readonly joins: Joins,
    private readonly expressions: readonly Field[],
    private readonly filter: Filter<Field> | undefined,
    /** What it groups by, if it has a row for each group. */
    readonly keys: readonly Field[] | undefined,
  ) {
    const columns = expressions.map(
      (of, nth) => new Field(of.name, `c${nth}`, of.type, of.required, of.options, of.targetId),
    );
    super(name, columns);
    this.defaultSort = keys?.map((key) => key.name) ?? [];
    const limits = joins.sources.map((source) => source.limits);
    this.limits = limits.some(Boolean) ? fingerprint(limits) : undefined;
  }

  /** Checks a query, and throws `invalid` if it names anything that the source or its targets do not have. */
  static of(name: string, base: Source, query: Query, targets: Targets): View {
    const joins = new Joins(base, targets);
    const keys = query.group_by?.length || query.aggregates?.length ? keysOf(query, joins) : undefined;
    const columns = keys ? groupedColumns(keys, query, joins) : plainColumns(query, joins);
    const twice = columns.find((column, nth) => columns.findIndex((other) => other.name === column.name) < nth);
    if (twice) throw new Refusal('invalid', `The result would have two columns named ${quote(twice.name)}.`);
    return new View(name, joins, columns, query.where && filterOf(query.where, joins), keys);
  }

  /** Whether it reads the object with this id, as its own or along a path. */
  reads(id: string): boolean {
    return this.joins.sources.some((source) => 'id' in source && source.id === id);
  }

  rows(params: Params, standing?: Standing): string {
    const { keys, filter } = this;
    const columns = this.expressions.map(({ column }, nth) => `${column} AS c${nth}`);
    const clauses = [
      `SELECT ${[keys ? groupHead(keys) : RECORD_HEAD, ...columns].join(', ')}`,
      `FROM ${this.joins.sql(params, standing)}`,
      filter && `WHERE ${filterSql(filter, params)}`,
      keys?.length && `GROUP BY ${keys.map(({ column }) => column).join(', ')}`,
    ];
    return `(${clauses.filter(Boolean).join('\n')})`;
  }
}
