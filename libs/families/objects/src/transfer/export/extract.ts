import { allOf, filterSql, Params, type Session } from '@remit/database';
import { Refusal } from '@remit/kernel';
import type { Field } from '../../dimension/dimension.js';
import { ID, type Row, type Source } from '../../object/source.js';
import { RecordOrder } from '../../record/record-order.js';
import { conditionsOf } from '../../record/record-query.js';
import type { ExportRecords } from './export.shapes.js';

const PAGE_ROWS = 2_000;

/** The records and columns that an export is of, as far as its caller may see them. */
export class Extract {
  readonly fields: readonly Field[];
  readonly fileName: string;

  constructor(
    private readonly db: Session,
    private readonly source: Source,
    private readonly options: ExportRecords,
  ) {
    const fieldOf = (name: string): Field => {
      const field = source.fields.get(name.normalize());
      if (!field) throw new Refusal('invalid', source.noSuch(name, 'fields', source.fields.keys()));
      return field;
    };
    this.fields = options.fields?.length ? [...new Set(options.fields.map(fieldOf))] : [ID, ...source.dimensions];
    this.fileName = `${source.name}.${options.format}`;
  }

  /** How many records there are, and if asked for, the length of their longest text. */
  measure(withLengths: boolean): Promise<{ count: number; longest: number }> {
    const params = new Params();
    const texts = this.fields.filter(({ sqlType }) => withLengths && ['text', 'jsonb'].includes(sqlType));
    const longest = `greatest(${['0', ...texts.map(({ column }) => `max(length(${column}::text))`)].join(', ')})`;
    return this.db.one(`SELECT count(*), ${longest} AS longest FROM ${this.matches(params)}`, params.values);
  }

  /** Page by page, so that a slow download holds no connection. Each record comes once, as it was at its page's time. */
  async *pages(): AsyncIterable<readonly Row[]> {
    const order = new RecordOrder(this.source, ['id']);
    for (let cursor: string | undefined; ;) {
      const params = new Params();
      const from = this.matches(params);
      const after = cursor === undefined ? 'true' : filterSql(order.after(cursor), params);
      const select = this.source.select(this.fields);
      const rows = await this.db.rows<Row>(
        `SELECT ${select} FROM ${from} AND ${after} ORDER BY ${order.sql} LIMIT ${PAGE_ROWS}`,
        params.values,
      );
      yield rows;
      const last = rows[PAGE_ROWS - 1];
      if (!last) return;
      cursor = order.cursorAfter(last);
    }
  }

  private matches(params: Params): string {
    return `${this.source.rows(params)} found WHERE ${allOf(conditionsOf(this.source, this.options, params))}`;
  }
}
