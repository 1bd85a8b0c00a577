import type { Column } from '@remit/database';
import { didYouMean, quote, Refusal, type FilterField, type Operator } from '@remit/kernel';
import { TYPES, type DimensionType } from './dimension-types.js';

/** A B-tree entry holds about 2,700 bytes. */
const INDEXED_BYTES = 2000;

const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
]);

/** A dimension as its object's row keeps it. */
export interface StoredDimension {
  /** Unique within its object, and never used again. The column is named after it, so any name works. */
  readonly id: number;
  readonly name: string;
  readonly type: DimensionType;
  readonly description?: string;
  readonly required: boolean;
  readonly unique: boolean;
  readonly indexed: boolean;
  readonly options?: readonly string[];
  /** The id of the object that a reference points to. */
  readonly targetId?: string;
  /** Its earlier names, which stored diffs still have. */
  readonly formerly?: readonly string[];
  /** A removed dimension keeps its column, for history's sake. */
  readonly removed?: boolean;
}

/** A column that callers can filter and sort by: a dimension, or one that every record has. */
export class Field implements FilterField, Column {
  readonly sqlType: string;
  readonly operators: readonly Operator[];

  constructor(
    readonly name: string,
    readonly column: string,
    readonly type: DimensionType,
    readonly required: boolean,
    readonly options: readonly string[] = [],
    readonly targetId?: string,
  ) {
    ({ sqlType: this.sqlType, operators: this.operators } = TYPES[type]);
  }

  parse(value: unknown): unknown {
    return TYPES[this.type].parse(value, this.options);
  }

  /** Why a value that did not parse is wrong, as a sentence. */
  complaint(value: unknown, place: string): string {
    const form = this.options.length > 0 && this.options.length <= 10 ? `one of ${this.options.join(', ')}` : undefined;
    const help = typeof value === 'string' && !form ? didYouMean(value, this.options) : '';
    return `${place} must be ${form ?? TYPES[this.type].form}; got ${quote(value)}.${help}`;
  }

  read(value: unknown, place: string): unknown {
    const parsed = this.parse(value);
    if (parsed === undefined) throw new Refusal('invalid', this.complaint(value, place));
    return parsed;
  }
}

export class Dimension extends Field {
  constructor(readonly stored: StoredDimension) {
    super(stored.name, `d${stored.id}`, stored.type, stored.required, stored.options, stored.targetId);
  }

  /** A value from when the dimension had another type, as it would be now. Nothing, if it would not be the same. */
  adopt(value: unknown): unknown {
    if (value === null || value === undefined || this.type === 'json') return value ?? null;
    if (typeof value === 'object') return undefined;
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const written = this.type === 'integer' ? text.replace(/\.0+$/, '') : text;
    const parsed = this.parse(this.type === 'boolean' ? BOOLEANS.get(written) : written);
    return parsed !== undefined && (typeof parsed === 'string' ? parsed : JSON.stringify(parsed)) === written
      ? parsed
      : undefined;
  }

  /** What keeps a parsed value, or its absence, from being stored, to follow the name of its place. */
  objection(value: unknown): string | undefined {
    if (value === null) return this.required ? 'is required.' : undefined;
    const indexed = this.stored.indexed && typeof value === 'string';
    return indexed && Buffer.byteLength(value) > INDEXED_BYTES
      ? `is indexed, so it takes at most ${INDEXED_BYTES} bytes.`
      : undefined;
  }
}
