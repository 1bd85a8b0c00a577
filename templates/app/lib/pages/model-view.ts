import type { Context } from 'hono';
import type { Env } from '../../src/env';
import type { Model } from '../models/model';
import type { Action } from '../models/operations';
import type { Records, Row } from '../models/records';

/** What a model's list, record and form pages share for one request. */
export interface ModelView {
  readonly c: Context<Env>;
  readonly model: Model;
  readonly records: Records;
  readonly title: string;
  readonly href: string;
  readonly columns: readonly string[];
  readonly fields: readonly string[];
  /** The attributes that these pages reveal. */
  readonly shown: readonly string[];
  /** Whether the pages offer it, and this user may do it. */
  offers(action: Action): boolean;
  titleOf(row: Row): string;
}
