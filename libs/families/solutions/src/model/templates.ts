import { isJsonArray, isJsonObject, type JsonObject } from '@remit/kernel';

const TEMPLATE = /\{\{([^{}]+)\}\}/g;
const ALONE = /^\{\{([^{}]+)\}\}$/;

export const hasTemplate = (value: unknown): boolean => typeof value === 'string' && value.search(TEMPLATE) >= 0;

function mapTexts(value: unknown, map: (text: string) => unknown): unknown {
  if (typeof value === 'string') return map(value);
  if (isJsonArray(value)) return value.map((item) => mapTexts(item, map));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapTexts(inner, map)]));
}

/** The same value with text in place of the templates for which `rewrite` has any. */
export function rewritten<Value>(value: Value, rewrite: (path: string) => string | undefined): Value {
  return mapTexts(value, (text) =>
    text.replace(TEMPLATE, (whole, path: string) => rewrite(path.trim()) ?? whole),
  ) as Value;
}

/** The paths of a value's templates, such as `record.amount`. */
export function templatesIn(value: unknown): string[] {
  const paths: string[] = [];
  rewritten(value, (path) => void paths.push(path));
  return paths;
}

/** What follows `root.` in those of the paths that start so. */
export const under = (root: string, paths: readonly string[]): string[] =>
  paths.flatMap((path) => (path.startsWith(`${root}.`) ? path.slice(root.length + 1) : []));

export function valueAt(scope: JsonObject, path: string): unknown {
  const inside = (value: unknown, key: string): unknown =>
    isJsonArray(value) ? value[Number(key)] : isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : null;
  return path.split('.').reduce(inside, scope) ?? null;
}

export function fillText(text: string, scope: JsonObject): string {
  return rewritten(text, (path) => {
    const value = valueAt(scope, path) ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
}

/** A text that is one template and nothing else becomes the value itself. What is filled in is never read again. */
export function fill(template: string, scope: JsonObject): unknown;
export function fill(template: JsonObject, scope: JsonObject): JsonObject;
export function fill(template: unknown, scope: JsonObject): unknown {
  return mapTexts(template, (text) => {
    const path = ALONE.exec(text)?.[1];
    return path === undefined ? fillText(text, scope) : valueAt(scope, path.trim());
  });
}

/** What every template can name, besides variables. */
export const COMMON_PATHS = ['user.id', 'user.email', 'user.name', 'today', 'now'];

export function commonScope(person: { id: string; email: string; name: string | null }, now: string): JsonObject {
  return { user: { ...person, name: person.name ?? person.email }, today: now.slice(0, 10), now };
}
