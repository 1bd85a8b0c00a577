import { distance } from 'fastest-levenshtein';

const QUOTED_LENGTH = 80;
const LISTED_PROBLEMS = 20;

/** Shortens text without splitting a character. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A caller's value as it may appear in a message. */
export function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  return typeof value === 'string'
    ? JSON.stringify(clip(value, QUOTED_LENGTH))
    : clip(JSON.stringify(value), QUOTED_LENGTH);
}

/** A sentence that offers the known name closest to a mistyped one, or nothing if no name is known. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const wanted = typed.slice(0, QUOTED_LENGTH).toLowerCase();
  const [nearest] = [...known]
    .map((name) => ({ name, gap: distance(wanted, name.toLowerCase()) }))
    .sort((a, b) => a.gap - b.gap);
  return nearest ? ` Did you mean ${quote(nearest.name)}?` : '';
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Joins sentences that each name a problem, keeping the message readable when there are thousands. */
export function listProblems(problems: readonly string[]): string {
  const more = problems.length - LISTED_PROBLEMS;
  return problems.slice(0, LISTED_PROBLEMS).join(' ') + (more > 0 ? ` And ${counted(more, 'more problem')}.` : '');
}
