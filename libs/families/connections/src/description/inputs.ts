import type { JsonObject, ObjectSchema, Schema } from '@remit/kernel';
import type { Draft } from './combine.js';
import type { Body } from './description.js';
import { objectOf } from './loose.js';
import { fieldsOf, finished, SAFE_KEY } from './schemas.js';

/** The options that the pipeline adds to every tool. */
const RESERVED = ['workspace', 'idempotency_key', 'dry_run'];

const ORDER_WORDS: Record<string, string> = { '<': '_lt', '>': '_gt', '<=': '_lte', '>=': '_gte' };

function safe(name: string): string {
  if (SAFE_KEY.test(name)) return name;
  const worded = name.replace(/[<>]=?$/, (sign) => ORDER_WORDS[sign] ?? '');
  return (
    worded
      .replace(/[^a-zA-Z0-9_.-]+/g, '_')
      .replace(/^_+|_+$/g, '')
      .slice(0, 50) || 'value'
  );
}

/** Collects an operation's parameters side by side, each under a key that is safe and its own. */
export class Inputs {
  private readonly properties = new Map<string, Schema>();
  private readonly required: string[] = [];
  private readonly examples = new Map<string, unknown>();

  /**
   * @param place Where the value goes, such as `query`. It tells two of one name apart.
   * @param example Given if the parameter is required.
   */
  add(name: string, place: string, draft: Draft, example?: unknown): string {
    const free = (key: string): boolean => !this.properties.has(key) && !RESERVED.includes(key) && !(key in {});
    let key = safe(name);
    for (let tries = 1; !free(key); tries++) key = `${place}_${safe(name).slice(0, 50)}${tries > 1 ? `_${tries}` : ''}`;
    const note = key === name ? undefined : `Sent as ${JSON.stringify(name.slice(0, 200))} in the ${place}.`;
    this.properties.set(key, finished({ ...draft, description: [draft.description, note].filter(Boolean).join(' ') }));
    if (example !== undefined) {
      this.required.push(key);
      this.examples.set(key, example);
    }
    return key;
  }

  /** Adds the fields of a body one by one if they are all known, and otherwise the body as a whole. */
  addBody(draft: Draft, example: unknown, needed: boolean | undefined): Body['from'] {
    const { fields, required } = fieldsOf(draft);
    const isObject = draft.types?.every((type) => type === 'object' || type === 'null');
    const known = fields.length > 0 ? !draft.additionalProperties : draft.additionalProperties === false;
    if (!isObject || !known) return this.add('body', 'request', draft, needed ? example : undefined);
    const examples = new Map(Object.entries(objectOf(example)));
    return fields.map(([name, field]) => {
      const given = needed !== false && required.includes(name) ? (examples.get(name) ?? 'text') : undefined;
      const key = this.add(name, 'body', field, given);
      if (examples.has(name)) this.examples.set(key, examples.get(name));
      return { key, name };
    });
  }

  get result(): { input: ObjectSchema; example: JsonObject } {
    const [properties, { required }] = [Object.fromEntries(this.properties), this];
    return {
      input: { type: 'object', properties, required, additionalProperties: false },
      example: Object.fromEntries(this.examples),
    };
  }
}
