import { unescape } from 'node:querystring';
import type { JsonObject } from '@remit/kernel';
import { Unreadable } from './description.js';
import { isObject, objectOf, plain } from './loose.js';

const LONGEST_CHAIN = 50;

export const elsewhere = (what: string, reference: unknown): string =>
  `${what} is at ${plain(objectOf(reference).$ref, 200)}, which is not in this file.`;

/** Follows `$ref`s within one document. It never opens another. */
export class References {
  /** The references that have led nowhere since this was last cleared. */
  readonly missed = new Set<string>();
  private readonly targets = new Map<string, JsonObject | undefined>();

  constructor(private readonly document: JsonObject) {}

  /** What a value stands for: itself, unless it is a reference. */
  follow(value: unknown): JsonObject | undefined {
    let node = objectOf(value);
    for (let hops = 0; typeof node.$ref === 'string'; hops++) {
      const target = hops < LONGEST_CHAIN ? this.target(node.$ref) : undefined;
      if (!target) {
        this.missed.add(node.$ref);
        return undefined;
      }
      node = target;
    }
    return node;
  }

  /** The same for something that an operation cannot do without. */
  require(value: unknown, what: string): JsonObject {
    const node = this.follow(value);
    if (node) return node;
    throw new Unreadable(elsewhere(what, value));
  }

  private target(reference: string): JsonObject | undefined {
    if (!this.targets.has(reference)) {
      const [file, ...steps] = unescape(reference).split('/');
      let node: unknown = file === '#' ? this.document : undefined;
      for (const step of steps.map((each) => each.replaceAll('~1', '/').replaceAll('~0', '~'))) {
        node = typeof node === 'object' && node && Object.hasOwn(node, step) ? Reflect.get(node, step) : undefined;
      }
      this.targets.set(reference, isObject(node) ? node : node === true ? {} : undefined);
    }
    return this.targets.get(reference);
  }
}
