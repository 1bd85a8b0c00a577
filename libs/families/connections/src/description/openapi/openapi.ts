import type { JsonObject } from '@remit/kernel';
import { Gathering, Unreadable, type Definition, type Description } from '../description.js';
import { Inputs } from '../inputs.js';
import { isObject, listOf, objectOf, plain, textOf, textsOf } from '../loose.js';
import { elsewhere, References } from '../references.js';
import { sampleOf } from '../samples.js';
import { describeBody, JSON_TYPE } from './bodies.js';
import { describeParameters, placeOf, SECRET_NAME } from './parameters.js';
import { fromSwagger, swaggerServer } from './swagger.js';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace'];

/** The address of the first server, with its variables at their defaults. */
function serverOf(servers: unknown): string | undefined {
  const { url, variables } = objectOf(listOf(servers)[0]);
  return textOf(url)?.replace(
    /\{([^{}]+)\}/g,
    (whole, name: string) => textOf(objectOf(objectOf(variables)[name]).default) ?? whole,
  );
}

/** What an operation does in everyday words, going by its method and by whether its path names one thing. */
function verbOf(method: string, path: string): string {
  const one = /\}(\.\w+)?\/?$/.test(path);
  if (method === 'get') return one || !/s(\.\w+)?\/?$/.test(path) ? 'get' : 'list';
  if (method === 'post') return one ? 'update' : 'create';
  return method === 'put' || method === 'patch' ? 'update' : method;
}

class OpenApiReader {
  private readonly references: References;
  private readonly gathering = new Gathering();
  private readonly swagger: boolean;
  private readonly server: string | undefined;
  private readonly supplied: ReadonlySet<string>;
  private readonly probes: string[] = [];

  constructor(
    private readonly document: JsonObject,
    private readonly stripe: boolean,
    supplied: readonly string[],
  ) {
    this.references = new References(document);
    this.swagger = document.swagger !== undefined;
    this.server = this.swagger ? swaggerServer(document) : serverOf(document.servers);
    const schemes = objectOf(document.securityDefinitions ?? objectOf(document.components).securitySchemes);
    const keys = Object.values(schemes)
      .map(objectOf)
      .filter(({ type, name }) => type === 'apiKey' && SECRET_NAME.test(String(name)));
    // A key that the description asks for as a parameter too is still no business of an agent's.
    this.supplied = new Set([...supplied, ...keys.map((key) => placeOf(String(key.in), String(key.name)))]);
  }

  read(): Description {
    const { operations, leftOut } = this.gathering;
    for (const [path, raw] of Object.entries(objectOf(this.document.paths))) {
      if (path.startsWith('x-')) continue;
      const item = this.references.follow(raw);
      if (item) for (const method of METHODS) this.add(method, path, { ...item, ...objectOf(raw) });
      else leftOut.push({ operation: path, reason: elsewhere('It', raw), imported: false });
    }
    const aboutSelf = (key: string): number => Number(/\/(me|user|account|balance|health|ping)(\.json)?$/.test(key));
    const [probe] = this.probes.sort((a, b) => aboutSelf(b) - aboutSelf(a) || a.length - b.length);
    return { operations, leftOut, server: this.server, version: textOf(objectOf(this.document.info).version), probe };
  }

  private add(method: string, path: string, item: JsonObject): void {
    if (item[method] === undefined) return;
    const key = `${method.toUpperCase()} ${path}`;
    this.references.missed.clear();
    this.gathering.add(key, () => {
      if (!isObject(item[method])) throw new Unreadable('It is not an object.');
      const operation = this.references.require(item[method], 'It');
      const definition = this.define(method, path, item, operation);
      if (this.references.missed.size > 0) {
        const missed = plain([...this.references.missed].join(', '), 300);
        const reason = `Values described at ${missed}, which is not in this file, are not checked.`;
        this.gathering.leftOut.push({ operation: key, reason, imported: true });
      }
      if (method === 'get' && definition.input.required.length === 0) this.probes.push(key);
      const [summary, more] = [plain(operation.summary, 120), plain(operation.description, 200)];
      const lead = more.startsWith(summary) ? '' : summary.replace(/(?<![.!?…])$/, '.');
      const nouns = [path.replace(/\{[^{}]*\}/g, ''), ...textsOf(operation.tags)];
      return {
        title: textOf(operation.operationId) ?? `${method} ${path.replaceAll('{', 'by ')}`,
        effect: method === 'get' || method === 'head' ? 'read' : 'execute',
        summary:
          [operation.deprecated === true && 'Deprecated.', lead, more].filter(Boolean).join(' ') || plain(key, 200),
        keywords: plain([verbOf(method, path), ...nouns].join(' '), 300),
        definition,
      };
    });
  }

  private define(method: string, address: string, item: JsonObject, operation: JsonObject): Definition {
    const { references } = this;
    // Some descriptions tell two operations on one path apart by a fragment, which is never sent.
    const path = address.replace(/#.*/s, '').replace(/^(?!\/)/, '/');
    if (method === 'trace') throw new Unreadable("TRACE would echo the connection's credentials.");
    if (/[/\\](\.|%2e){1,2}([/\\?]|$)/i.test(path)) throw new Unreadable('Its path has a dot segment.');

    const given = [...listOf(item.parameters), ...listOf(operation.parameters)];
    const followed = given.map((each) => references.require(each, 'One of its parameters'));
    const declared = [...new Map(followed.map((each) => [JSON.stringify([each.in, each.name]), each])).values()];
    const { parameters, requestBody, contentOf } = this.swagger
      ? fromSwagger(this.document, operation, declared)
      : {
          parameters: declared,
          requestBody: operation.requestBody,
          contentOf: ({ content }: JsonObject) => objectOf(content),
        };

    const inputs = new Inputs();
    const sent = describeParameters(references, inputs, path, parameters, this.supplied);
    const hasBody = requestBody !== undefined && method !== 'get' && method !== 'head';
    const body = hasBody ? describeBody(references, inputs, requestBody, this.stripe) : undefined;

    const responses = objectOf(operation.responses);
    const status = Object.keys(responses).find((code) => code.startsWith('2')) ?? 'default';
    const content = contentOf(references.follow(responses[status]) ?? {});
    const [json, types] = [Object.keys(content).find((type) => JSON_TYPE.test(type)), Object.keys(content)];
    const { schema, example = null } = objectOf(content[json ?? types[0] ?? '']);
    const server = serverOf(operation.servers) ?? serverOf(item.servers);
    return {
      ...inputs.result,
      call: {
        ...{ protocol: 'http', method: method.toUpperCase(), path, parameters: sent, body },
        server: server?.replace(/\/$/, '') === this.server?.replace(/\/$/, '') ? undefined : server,
        accept: plain(json ?? types.join(', '), 500).replace(/^$|.*[^ -~].*/, '*/*'),
      },
      sample: { status: Number(status) || 200, body: schema ? sampleOf(references, schema, 'reply') : example },
    };
  }
}

/** Reads Swagger 2, or OpenAPI 3. */
export function describeOpenApi(document: unknown, stripe: boolean, supplied: readonly string[]): Description {
  const version = isObject(document) ? textOf(document.openapi ?? document.swagger) : undefined;
  if (!isObject(document) || !/^[23](\.|$)/.test(version ?? '')) {
    throw new Unreadable('At its top there is no "openapi": "3.x" or "swagger": "2.0".');
  }
  if (!isObject(document.paths ?? {})) throw new Unreadable('Its "paths" is not an object.');
  return new OpenApiReader(document, stripe, supplied).read();
}
