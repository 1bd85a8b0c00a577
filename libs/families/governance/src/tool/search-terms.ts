/** Everyday words, by the catalogue's word for them. */
const VERBS: Record<string, string> = {
  search: 'list find query filter browse enumerate',
  show: 'get read describe fetch retrieve view lookup',
  archive: 'delete remove drop destroy erase',
  set: 'update change edit rename modify patch',
  create: 'add make new insert',
};
const NOUNS: Record<string, string> = {
  record: 'row entry',
  object: 'table',
  dimension: 'column field',
  member: 'user people person',
  event: 'audit log trail',
  held: 'pending approval',
};
const FILLERS = new Set(
  'a all an and are as at be by can do for from how i in is it its me my of on one or our s that the this to with you your'.split(
    ' ',
  ),
);

/** What a word has in common with its plural and its third person. */
export const stemOf = (word: string): string =>
  word
    .replace(/(?<=..)ies$/, 'y')
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=ss|us|x|ch|sh)es?$/, '');

const MEANINGS = new Map(
  Object.entries({ ...VERBS, ...NOUNS }).flatMap(([word, others]) =>
    others.split(' ').map((other) => [stemOf(other), word] as const),
  ),
);

/** What a stem has in common with its synonyms. */
export const meaningOf = (stem: string): string => MEANINGS.get(stem) ?? stem;

export const isVerb = (meaning: string): boolean => Object.hasOwn(VERBS, meaning);

export function wordsIn(text: string): string[] {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word !== '' && !FILLERS.has(word));
}
