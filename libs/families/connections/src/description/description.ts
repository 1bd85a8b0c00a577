// All in this folder runs in a worker thread, which starts quickly because it takes only types from other libraries.
import type { JsonObject, ObjectSchema } from '@remit/kernel';

export const KINDS = ['openapi', 'graphql', 'mcp', 'stripe', 'shopify'] as const;
export type Kind = (typeof KINDS)[number];

/** The stated limits of a description. */
export const DESCRIPTION_LIMITS = { bytes: 64 * 2 ** 20, depth: 200, values: 10_000_000, operations: 20_000 } as const;

/** How a value is written: one of OpenAPI's styles, or `json`. */
export interface Styled {
  readonly style: string;
  readonly explode: boolean;
}

/** A value that the tool takes under `key`, and that the service knows as `name`. */
export interface Field {
  readonly key: string;
  readonly name: string;
}

export interface Parameter extends Field, Styled {
  readonly in: 'path' | 'query' | 'header' | 'cookie';
}

export interface Body {
  readonly mediaType: string;
  readonly form: 'json' | 'form' | 'multipart' | 'bytes';
  /** The parameter that is the whole body, or else those that are its fields. */
  readonly from: string | readonly Field[];
  readonly required: boolean;
  readonly encoding: Readonly<Record<string, Styled & { readonly contentType?: string }>>;
}

export interface HttpCall {
  readonly protocol: 'http';
  readonly method: string;
  readonly path: string;
  /** Its own server, if that is not the description's. */
  readonly server?: string;
  readonly parameters: readonly Parameter[];
  readonly body?: Body;
  readonly accept: string;
}

export interface GraphqlCall {
  readonly protocol: 'graphql';
  readonly type: 'query' | 'mutation';
  readonly field: string;
  readonly variables: readonly (Field & { readonly type: string })[];
  /** The default selection, and the parameter that replaces it. A scalar has neither. */
  readonly selection?: { readonly text: string; readonly key: string };
  /** The fields in which a mutation reports that it failed, each with its selection. */
  readonly failures: Readonly<Record<string, string>>;
  readonly idempotent: boolean;
  /** True if it returns a list in pages, by `first` and `after`. */
  readonly paged: boolean;
}

export interface McpCall {
  readonly protocol: 'mcp';
  readonly tool: string;
  readonly from: Body['from'];
}

/** All that it takes to check a call of an operation and make its request. */
export interface Definition {
  readonly input: ObjectSchema;
  readonly example: JsonObject;
  readonly call: HttpCall | GraphqlCall | McpCall;
  /** A reply such as the service might give. */
  readonly sample: { readonly status: number; readonly body: unknown };
}

export interface Described {
  /** What it is on the wire, such as `GET /items/{id}`. It identifies the operation from one import to the next. */
  readonly key: string;
  /** What its name is made of. */
  readonly title: string;
  readonly effect: 'read' | 'execute';
  readonly summary: string;
  readonly keywords: string;
  /** A `Definition` as JSON, which stays unparsed until the operation is used. */
  readonly definition: string;
}

export interface Omission {
  readonly operation: string;
  readonly reason: string;
  /** True if only a part was left out. */
  readonly imported: boolean;
}

export interface Description {
  readonly operations: readonly Described[];
  readonly leftOut: readonly Omission[];
  /** The address of its server, which may be relative. */
  readonly server?: string;
  readonly version?: string;
  /** The key of a read that needs no parameters, with which to test the connection. */
  readonly probe?: string;
}

/** Says why a description, or one operation of it, cannot be used. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly code: 'invalid' | 'too_large' = 'invalid',
  ) {
    super(message);
  }
}

/** Gathers a description's operations. One that cannot be used is listed, and does not stop the rest. */
export class Gathering {
  readonly operations: Described[] = [];
  readonly leftOut: Omission[] = [];
  private readonly keys = new Set<string>();

  add(key: string, describe: () => Omit<Described, 'key' | 'definition'> & { definition: Definition }): void {
    if (this.operations.length + this.leftOut.length >= DESCRIPTION_LIMITS.operations) {
      throw new Unreadable(`It has more than ${DESCRIPTION_LIMITS.operations} operations. Split it.`, 'too_large');
    }
    try {
      if (this.keys.has(key)) throw new Unreadable('It is described twice.');
      this.keys.add(key);
      const { definition, ...facts } = describe();
      this.operations.push({ key, ...facts, definition: JSON.stringify(definition) });
    } catch (error) {
      const reason = error instanceof Unreadable ? error.message : `Remit cannot read it (${String(error)}).`;
      this.leftOut.push({ operation: key, reason, imported: false });
    }
  }
}
