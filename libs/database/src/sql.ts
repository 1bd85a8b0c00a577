/** Collects a statement's parameters, so that no caller's value is ever part of its text. */
export class Params {
  readonly values: unknown[] = [];

  /** Adds a value and returns its placeholder. */
  add(value: unknown, type?: string): string {
    const placeholder = `$${this.values.push(value)}`;
    return type === undefined ? placeholder : `${placeholder}::${type}`;
  }
}

export const allOf = (conditions: readonly string[]): string =>
  conditions.length > 0 ? `(${conditions.join(' AND ')})` : 'true';

export const anyOf = (conditions: readonly string[]): string =>
  conditions.length > 0 ? `(${conditions.join(' OR ')})` : 'false';

/** Text as a LIKE pattern that matches only itself. */
export const literalPattern = (text: string): string => text.replace(/[\\%_]/g, '\\$&');
