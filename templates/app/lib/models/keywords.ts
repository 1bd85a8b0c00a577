import { type SQL, sql } from 'drizzle-orm';

/** Each nests the expression deeper, which D1 limits. Any further letters match only as they were typed. */
const FOLDED_LETTERS = 20;

/** `ß` stays, since its capital is two letters. */
const capitalOf = (letter: string): string =>
  letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter;

const inSql = (letter: string): SQL => sql.raw(`char(${[...letter].map((part) => part.codePointAt(0))})`);

/** Whether a text has a word, in any case. SQLite's upper() knows only English, so other letters are replaced. */
export function hasWord(text: SQL, word: string): SQL {
  const spellings = [...word].flatMap((letter) => [letter, capitalOf(letter).toLowerCase()]);
  const folded = [...new Set(spellings)]
    .filter((letter) => letter > 'z' && letter !== capitalOf(letter))
    .slice(0, FOLDED_LETTERS);
  const inCapitals = (given: SQL): SQL =>
    folded.reduce((so, one) => sql`replace(${so}, ${inSql(one)}, ${inSql(capitalOf(one))})`, sql`upper(${given})`);
  return sql`instr(${inCapitals(text)}, ${inCapitals(sql`${word}`)})`;
}
