import { anyOf, type Params, type Session } from '@remit/database';
import { wordsOf } from '@remit/kernel';

const SEARCHED = ['tool', 'object', 'app', 'refusal'] as const;

/** A column's distinct values in workspace $1, by one step in its index for each. */
function valuesOf(column: string): string {
  const least = (test: string): string =>
    `(SELECT ${column} FROM event WHERE workspace_id = $1 AND ${column} ${test} ORDER BY ${column} LIMIT 1)`;
  return `ARRAY(
    WITH RECURSIVE seen (term) AS (
      ${least('IS NOT NULL')} UNION ALL SELECT ${least('> term')} FROM seen WHERE term IS NOT NULL)
    SELECT term FROM seen WHERE term IS NOT NULL) AS ${column}`;
}

const TERMS = `SELECT ${SEARCHED.map(valuesOf).join(', ')}`;

/** A trail has millions of rows but few names, so a keyword is matched against the names and their rows looked up. */
export async function keywordTests(db: Session, keyword: string | undefined, params: Params): Promise<string[]> {
  const words = wordsOf(keyword);
  if (words.length === 0) return [];
  const terms = await db.one<Record<(typeof SEARCHED)[number], string[]>>(TERMS, [db.workspace]);
  return words.map((word) =>
    anyOf(
      SEARCHED.map((column) => {
        const matching = terms[column].filter((term) => term.toLowerCase().includes(word.toLowerCase()));
        return matching.length === 0 ? 'false' : `${column} = ANY (${params.add(matching, 'text[]')})`;
      }),
    ),
  );
}
