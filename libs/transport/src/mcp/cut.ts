import { clip, isJsonArray, isJsonObject, type JsonObject } from '@remit/kernel';

/** About 20,000 tokens of JSON, in which ids and punctuation make for some 2.5 characters a token. */
export const RESULT_CHARACTERS = 50_000;

/** No field is shortened below this, so ids, names and times always stay whole. */
const SMALLEST_SHARE = 100;

const sizeOf = (value: unknown): number => (value === undefined ? 0 : JSON.stringify(value).length);

class Cutter {
  readonly notes: string[] = [];

  value(value: unknown, budget: number, path: string): unknown {
    const size = sizeOf(value);
    if (size <= Math.max(budget, SMALLEST_SHARE)) return value;
    if (isJsonArray(value)) return this.list(value, budget, path);
    if (isJsonObject(value)) return this.fields(value, budget, path);
    if (typeof value !== 'string') return value;
    const kept = Math.floor((value.length * Math.max(budget, SMALLEST_SHARE)) / size);
    this.notes.push(`${path} is shortened from ${value.length} characters`);
    return clip(value, kept);
  }

  /** Keeps as many whole items as fit, and part of the first if none does. */
  private list(items: readonly unknown[], budget: number, path: string): unknown[] {
    let left = budget;
    const fitting = items.findIndex((item) => (left -= sizeOf(item) + 1) < 0);
    const count = fitting === -1 ? items.length : Math.max(fitting, 1);
    if (count < items.length) this.notes.push(`${path} shows the first ${count} of ${items.length}`);
    return fitting === 0 ? [this.value(items[0], budget, `${path}[0]`)] : items.slice(0, count);
  }

  /** Small fields stay whole, and the large ones share what is left. */
  fields(object: JsonObject, budget: number, path: string): JsonObject {
    const all = Object.entries(object);
    // Only a user's own JSON has more fields than this; a result's own are never dropped.
    const entries = all.slice(0, Math.max(Math.floor(budget / SMALLEST_SHARE), 30));
    if (entries.length < all.length) this.notes.push(`${path} shows ${entries.length} of ${all.length} fields`);
    let left = budget - entries.reduce((sum, [name]) => sum + name.length + 4, 0);
    const kept = new Map<string, unknown>();
    const smallestFirst = entries
      .map(([name, value]) => ({ name, value, size: sizeOf(value) }))
      .sort((a, b) => a.size - b.size);
    for (const { name, value } of smallestFirst) {
      const part = this.value(value, left / (entries.length - kept.size), `${path}.${name}`);
      kept.set(name, part);
      left -= sizeOf(part);
    }
    return Object.fromEntries(entries.map(([name]) => [clip(name, 1000), kept.get(name)]));
  }
}

/** Shrinks a result to fit a model's context, keeping its shape, and says what is missing. */
export function cutToFit(data: object): { data: JsonObject; notes: string } {
  const cutter = new Cutter();
  // The cursor points past the items that are cut, so following it would skip them.
  const whole = { ...data, next_cursor: undefined, next_page: undefined };
  return { data: cutter.fields(whole, RESULT_CHARACTERS, 'data'), notes: clip(cutter.notes.join('; '), 1000) };
}
