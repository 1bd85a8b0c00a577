import type { JsonObject } from '@remit/kernel';
import { isObject, listOf, objectOf, textOf, textsOf } from './loose.js';
import type { References } from './references.js';
import { isFile, SAFE_KEY, typeOf, typesOf, valuesOf } from './schemas.js';

const FORMATS = new Map(
  Object.entries({
    'date-time': '2027-01-31T09:30:00Z',
    date: '2027-01-31',
    time: '09:30:00Z',
    email: 'name@example.com',
    uuid: '01900000-0000-7000-8000-000000000000',
    uri: 'https://example.com/',
    url: 'https://example.com/',
    byte: 'dGV4dA==',
    ipv4: '192.0.2.1',
  }),
);

/** A reply shows every field of this many levels of objects. Below them, and in a request, only what is required. */
const WHOLE_LEVELS = 2;
const DEEPEST = 8;
const STEPS = 3000;

const numberOf = (value: unknown, otherwise: number): number => (typeof value === 'number' ? value : otherwise);

/** Makes values that fit a description's schemas, of its own examples where it has them. */
class Sampler {
  private steps = STEPS;

  constructor(
    private readonly references: References,
    private readonly side: 'request' | 'reply',
  ) {}

  value(raw: unknown, depth: number): unknown {
    const node = this.flat(raw, []);
    if (isFile(node)) return 'text';
    const type = typesOf(node)?.find((each) => each !== 'null') ?? 'string';
    if (type === 'object') return this.object(node, depth);
    if (type === 'array') {
      const count = depth < DEEPEST && this.steps > 0 ? Math.min(Math.max(numberOf(node.minItems, 1), 1), 20) : 0;
      return count > 0 ? Array<unknown>(count).fill(this.value(node.items, depth + 0.25)) : [];
    }
    const values = valuesOf(node).filter((value) => value !== null);
    if (values.length > 0) return values.find((value) => value !== '') ?? '';
    const [least, most] = [numberOf(node.minimum, -Infinity), numberOf(node.maximum, Infinity)];
    const given = [node.example, ...listOf(node.examples), node.default].find((value) => {
      if (typeof value === 'number')
        return (type === 'number' || type === typeOf(value)) && value >= least && value <= most;
      if (typeof value !== 'string') return type === typeOf(value);
      return type === 'string' && value !== '' && value.length <= Math.min(numberOf(node.maxLength, 200), 200);
    });
    if (given !== undefined || type === 'boolean') return given ?? true;
    if (type !== 'string') return Math.min(Math.max(1, Math.ceil(least)), most);
    const text = FORMATS.get(textOf(node.format) ?? '') ?? 'text';
    return text.padEnd(Math.min(numberOf(node.minLength, 0), 200), 'x').slice(0, numberOf(node.maxLength, Infinity));
  }

  private object({ properties, required }: JsonObject, depth: number): JsonObject {
    if (depth >= DEEPEST || this.steps <= 0) return {};
    const fields = objectOf(properties);
    const names = this.side === 'reply' && depth < WHOLE_LEVELS ? Object.keys(fields) : textsOf(required);
    const hidden = this.side === 'reply' ? 'writeOnly' : 'readOnly';
    const shown = names.filter((name) => {
      const field = fields[name];
      const usable = depth === 0 || this.side === 'reply' || SAFE_KEY.test(name);
      return usable && objectOf(field)[hidden] !== true && this.references.follow(field)?.[hidden] !== true;
    });
    return Object.fromEntries(shown.map((name) => [name, this.value(fields[name], depth + 1)]));
  }

  /** A schema together with all its parts and the first of its variants. */
  private flat(raw: unknown, seen: JsonObject[]): JsonObject {
    const node = this.references.follow(raw) ?? {};
    if (seen.includes(node) || seen.length > 100) return {};
    seen.push(node);
    this.steps -= 1;
    if (!(node.allOf ?? node.anyOf ?? node.oneOf)) return node;
    const first = (variants: unknown): unknown => listOf(variants).find((part) => objectOf(part).type !== 'null');
    const parts = [...listOf(node.allOf), first(node.anyOf), first(node.oneOf)].filter(isObject);
    return parts.reduce((sofar: JsonObject, part) => {
      const next = this.flat(part, seen);
      const properties = new Map(Object.entries(objectOf(sofar.properties)));
      for (const [name, field] of Object.entries(objectOf(next.properties))) {
        properties.set(name, properties.has(name) ? { allOf: [properties.get(name), field] } : field);
      }
      const required = [...textsOf(sofar.required), ...textsOf(next.required)];
      return {
        ...sofar,
        ...next,
        required,
        properties: properties.size > 0 ? Object.fromEntries(properties) : undefined,
      };
    }, node);
  }
}

export function sampleOf(references: References, raw: unknown, side: 'request' | 'reply'): unknown {
  return new Sampler(references, side).value(raw, 0);
}
