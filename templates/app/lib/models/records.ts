import { and, asc, count, desc, eq, getTableColumns, inArray, type SQL, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { Context } from 'hono';
import type { Env } from '../../src/env';
import { invalid, parse, Refused } from '../errors';
import { fileExists } from '../files';
import { wordsOf } from './attributes';
import { hasWord } from './keywords';
import { type Model, modelNamed } from './model';

export interface Row extends Record<string, unknown> {
  id: number;
  created_at: string;
  updated_at: string;
}

export interface Search {
  readonly keyword?: string;
  /** The attributes that the keyword is looked for in, if not all. */
  readonly within?: readonly string[];
  readonly equal?: Readonly<Record<string, unknown>>;
  /** An attribute, with a minus before it for the highest first. */
  readonly sort?: string;
  readonly page: number;
  readonly per_page: number;
}

const SEARCHED = ['string', 'text', 'email', 'url', 'choice', 'owner'];

/** Drizzle wraps what the database says. */
const saidBy = (error: unknown): string => (error instanceof Error ? String(error.cause ?? error) : '');

/**
 * A model's records, as the user of a request may see and change them. If the model has an attribute of the type
 * owner, those who are not members of the workspace reach only the records that they created.
 */
export class Records {
  private readonly db;
  private readonly owner: string | undefined;

  constructor(
    private readonly c: Context<Env>,
    private readonly model: Model,
  ) {
    this.db = drizzle(c.env.DB);
    this.owner = Object.entries(model.attributes).find(([, { type }]) => type === 'owner')?.[0];
  }

  get mayChange(): boolean {
    const { id, role } = this.c.var.user;
    return id !== null && role !== 'viewer';
  }

  /** Strangers may only add to a model with an owner, whose records they cannot read. That makes a contact form. */
  get mayCreate(): boolean {
    return this.mayChange || (this.c.var.user.id === null && this.owner !== undefined);
  }

  async search({ keyword = '', within, equal = {}, sort = '-id', page, per_page }: Search) {
    const { table, attributes } = this.model;
    const texts = Object.entries(attributes)
      .filter(([name, { type }]) => SEARCHED.includes(type) && (within?.includes(name) ?? true))
      .map(([name]) => this.column(name));
    const text = sql.join([sql`''`, ...texts.map((column) => sql`coalesce(${column}, '')`)], sql` || ' ' || `);
    const words = keyword.split(/\s+/).filter(Boolean).slice(0, 10);
    const where = this.reachable(
      ...words.map((word) => hasWord(text, word)),
      ...Object.entries(equal).map(([name, value]) => (value === undefined ? undefined : eq(this.column(name), value))),
    );
    const [items, total] = await Promise.all([
      this.db
        .select()
        .from(table)
        .where(where)
        .orderBy(this.order(sort), desc(this.column('id')))
        .limit(per_page)
        .offset((page - 1) * per_page),
      this.db.select({ count: count() }).from(table).where(where).get(),
    ]);
    return { items: items as Row[], page, per_page, total_count: total?.count ?? 0 };
  }

  async withIds(ids: readonly number[]): Promise<Row[]> {
    const where = this.reachable(inArray(this.column('id'), [...ids]));
    return (await this.db.select().from(this.model.table).where(where)) as Row[];
  }

  async get(id: number): Promise<Row> {
    const [row] = await this.withIds([id]);
    if (!row) throw new Refused(404, `There is no ${wordsOf(this.model.name)} ${id}.`);
    return row;
  }

  async create(given: unknown): Promise<Row> {
    this.demand(this.mayCreate);
    const values = parse(this.model.draft, given);
    if (this.owner) values[this.owner] = this.c.var.user.id;
    await this.check(values);
    await this.model.beforeSave?.(values, this.c);
    return this.saved(this.db.insert(this.model.table).values(values).returning());
  }

  async update(id: number, given: unknown): Promise<Row> {
    this.demand(this.mayChange);
    const before = await this.get(id);
    const record = { ...before, ...parse(this.model.draft.partial(), given) };
    // Only what differs is written, so that two people can change different attributes at once.
    const changes = () => Object.fromEntries(Object.entries(record).filter(([name, value]) => value !== before[name]));
    await this.check(changes());
    await this.model.beforeSave?.(record, this.c);
    if (Object.keys(changes()).length === 0) return before;
    return this.saved(
      this.db
        .update(this.model.table)
        .set(changes())
        .where(eq(this.column('id'), id))
        .returning(),
    );
  }

  async delete(id: number): Promise<Row> {
    this.demand(this.mayChange);
    const row = await this.get(id);
    try {
      await this.db.delete(this.model.table).where(eq(this.column('id'), id));
    } catch (error) {
      if (!saidBy(error).includes('FOREIGN KEY')) throw error;
      throw new Refused(409, `Other records refer to this ${wordsOf(this.model.name)}, so it cannot be deleted.`);
    }
    return row;
  }

  private demand(allowed: boolean): void {
    if (!allowed) throw new Refused(403, `You may not change ${wordsOf(this.model.plural)}.`);
  }

  private column(name: string): SQLiteColumn {
    const column = getTableColumns(this.model.table)[name];
    if (!column) throw new Error(`${this.model.name} has no attribute ${name}.`);
    return column;
  }

  private reachable(...conditions: (SQL | undefined)[]): SQL | undefined {
    const { id, role } = this.c.var.user;
    return and(this.owner && !role ? eq(this.column(this.owner), id) : undefined, ...conditions);
  }

  private order(sort: string): SQL {
    const name = sort.replace(/^-/, '');
    const [column, type = ''] = [this.column(name), this.model.attributes[name]?.type];
    const text = SEARCHED.includes(type) ? sql`${column} COLLATE NOCASE` : column;
    return (sort === name ? asc : desc)(type === 'decimal' ? sql`CAST(${column} AS REAL)` : text);
  }

  /** Refuses a reference or a file that does not exist, as far as this user can tell. */
  private async check(values: Record<string, unknown>): Promise<void> {
    for (const [name, { type, to }] of Object.entries(this.model.attributes)) {
      const value = values[name];
      if (
        to &&
        typeof value === 'number' &&
        (await new Records(this.c, modelNamed(to)).withIds([value])).length === 0
      ) {
        throw invalid({ [name]: `There is no ${wordsOf(to)} ${value}` });
      }
      if (type === 'file' && typeof value === 'string' && !(await fileExists(this.c, value))) {
        throw invalid({ [name]: 'No file has this key' });
      }
    }
  }

  private async saved(query: PromiseLike<unknown>): Promise<Row> {
    try {
      const [row] = (await query) as Row[];
      if (row) return row;
    } catch (error) {
      const taken = /UNIQUE constraint failed: \w+\.(\w+)/.exec(saidBy(error))?.[1];
      throw taken ? invalid({ [taken]: `Another ${wordsOf(this.model.name)} has this already` }, 409) : error;
    }
    throw new Refused(404, `The ${wordsOf(this.model.name)} has just been deleted.`);
  }
}
