import { snakeCase } from 'change-case';
import { Problem, quote } from './problem';

function checked(what: string, given: string | undefined, example: string): string {
  if (given !== undefined && /^[a-z][a-z0-9]*([ _-][a-z0-9]+)*$/i.test(given) && given.length <= 50) return given;
  const form = `Use up to 50 letters and digits, from a letter, joined by _, such as "${example}".`;
  throw new Problem('invalid', `${quote(given)} cannot be the name of ${what}. ${form}`);
}

/** For what SQL and JSON name: models and attributes. */
export const snakeName = (what: string, given: string | undefined, example: string): string =>
  snakeCase(checked(what, given, example));

/** For everything else, which keeps its own joiners. */
export const plainName = (what: string, given: string | undefined, example: string): string =>
  checked(what, given, example).toLowerCase().replaceAll(' ', '-');

export const titleFrom = (name: string): string => name.replace(/[_-]/g, ' ').replace(/^./, (a) => a.toUpperCase());

export function checkedTitle(given: string): string {
  const title = given.trim();
  if (title && title.length <= 100 && !/\p{Cc}/u.test(title)) return title;
  throw new Problem('invalid', 'A title is one line of up to 100 characters.');
}

export function checkedPath(given: string): string {
  const path = `/${given.replace(/^\/|\/$/g, '')}`;
  if (/^(\/|(\/[a-z0-9][\w-]*)+)$/i.test(path) && path.length <= 200) return path;
  throw new Problem(
    'invalid',
    `${quote(given)} cannot be a path. Use letters, digits, - and _, such as "/open-tickets".`,
  );
}

/** A value as TypeScript spells it. */
export const literal = (value: unknown): string => JSON.stringify(value);
