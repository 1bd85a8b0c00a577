import type { Params } from '@remit/database';
import { quote, Refusal } from '@remit/kernel';
import { Field } from '../dimension/dimension.js';
import type { Source, Standing } from '../object/source.js';

const JOINS = 10;
const PERIODS = ['day', 'week', 'month', 'quarter', 'year'];

/** Finds the object that a reference points to, as the caller sees it. */
export type Targets = (id: string | undefined) => Source | undefined;

interface Join {
  readonly source: Source;
  readonly alias: string;
  readonly on: string;
}

const under = (alias: string, name: string, { column, type, required, options, targetId }: Field): Field =>
  new Field(name, `${alias}.${column}`, type, required && alias === 't0', options, targetId);

/** A source and what its references lead to. Each joined object is the caller's view of it, so a path opens nothing. */
export class Joins {
  private readonly joins = new Map<string, Join>();

  constructor(
    readonly base: Source,
    private readonly targets: Targets,
  ) {}

  get sources(): Source[] {
    return [this.base, ...[...this.joins.values()].map(({ source }) => source)];
  }

  /** The field at a path such as `customer.country` or `due:month`. Its `column` is an expression. */
  field(given: string, place: string): Field {
    const path = given.normalize();
    const own = this.base.fields.get(path);
    if (own) return under('t0', path, own);
    const cut = Math.max(path.lastIndexOf('.'), path.lastIndexOf(':'));
    if (cut < 0) throw new Refusal('invalid', this.base.noSuch(path, place, this.base.fields.keys()));
    const [from, last] = [this.field(path.slice(0, cut), place), path.slice(cut + 1)];
    if (path[cut] === ':') return this.period(from, last, place);
    const { source, alias } = this.join(from, place);
    const field = source.fields.get(last);
    if (!field) throw new Refusal('invalid', source.noSuch(last, place, source.fields.keys()));
    return under(alias, path, field);
  }

  sql(params: Params, standing?: Standing): string {
    const base = `${this.base.rows(params, standing)} t0`;
    const joined = [...this.joins.values()].map(
      ({ source, alias, on }) => `LEFT JOIN ${source.rows(params)} ${alias} ON ${alias}.id = ${on}`,
    );
    return [base, ...joined].join('\n');
  }

  private period({ name, column, type, required }: Field, given: string, place: string): Field {
    const period = PERIODS.find((known) => known === given);
    if (period && (type === 'date' || type === 'datetime')) {
      return new Field(`${name}:${period}`, `date_trunc('${period}', ${column})::date`, 'date', required);
    }
    const fault = period ? `${name} is no date` : `the periods are ${PERIODS.join(', ')}`;
    throw new Refusal('invalid', `${place} names ${quote(`${name}:${given}`)}, but ${fault}.`);
  }

  private join({ name, column, targetId }: Field, place: string): Join {
    const known = this.joins.get(name);
    if (known) return known;
    const source = this.targets(targetId);
    if (!source)
      throw new Refusal('invalid', `${place} follows ${quote(name)}, which leads to no object that you reach.`);
    if (this.joins.size >= JOINS) throw new Refusal('too_large', `A query follows at most ${JOINS} references.`);
    const join = { source, alias: `t${this.joins.size + 1}`, on: column };
    this.joins.set(name, join);
    return join;
  }
}
