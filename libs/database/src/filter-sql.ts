import { wordsOf, type Filter } from '@remit/kernel';
import { allOf, anyOf, literalPattern, type Params } from './sql.js';

export interface Column {
  readonly column: string;
  readonly sqlType: string;
}

const COMPARISONS = { eq: '=', gt: '>', gte: '>=', lt: '<', lte: '<=' } as const;

function likeAny(columns: readonly string[], pattern: string, params: Params): string {
  if (columns.length === 0) return 'false';
  // Folding case with ICU is several times slower, and an ASCII pattern does not need it.
  const collation = /^[ -~]*$/.test(pattern) ? 'C' : 'und-x-icu';
  const placeholder = params.add(pattern);
  return anyOf(columns.map((column) => `${column} COLLATE "${collation}" ILIKE ${placeholder}`));
}

/**
 * A filter as a SQL condition.
 * @param unseen Hides the values of equalities from the planner. It would plan each call anew to make use of them.
 */
export function filterSql(filter: Filter<Column>, params: Params, unseen = false): string {
  switch (filter.test) {
    case 'and':
    case 'or':
      return (filter.test === 'and' ? allOf : anyOf)(filter.parts.map((part) => filterSql(part, params, unseen)));
    case 'not':
      // SQL's NOT would drop the rows for which the test is unknown because a field is empty.
      return filter.part.test === 'is_null'
        ? `${filter.part.field.column} IS NOT NULL`
        : `(${filterSql(filter.part, params, unseen)}) IS NOT TRUE`;
    case 'is_null':
      return `${filter.field.column} IS NULL`;
    case 'in':
      return `${filter.field.column} = ANY (${params.add(filter.values, `${filter.field.sqlType}[]`)})`;
    case 'contains':
      return likeAny([filter.field.column], `%${literalPattern(filter.text)}%`, params);
    case 'starts_with':
      return likeAny([filter.field.column], `${literalPattern(filter.text)}%`, params);
    default: {
      const value = params.add(filter.value, filter.field.sqlType);
      return `${filter.field.column} ${COMPARISONS[filter.test]} ${unseen && filter.test === 'eq' ? `(SELECT ${value})` : value}`;
    }
  }
}

/** The conditions under which each word of a keyword occurs in one of the columns. */
export function keywordSql(keyword: string | undefined, columns: readonly string[], params: Params): string[] {
  return wordsOf(keyword).map((word) => likeAny(columns, `%${literalPattern(word)}%`, params));
}
