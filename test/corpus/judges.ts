// These read the descriptions by themselves, with none of the code that they judge.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { buildClientSchema, getVariableValues, Kind, parse, validate, type IntrospectionQuery } from 'graphql';
import { load } from 'js-yaml';
import type { Recorded, Recorder } from '../recorder.js';
import type { Imported } from './imported.js';

interface Parameter {
  readonly $ref?: string;
  readonly name: string;
  readonly in: string;
  readonly required?: boolean;
}

interface Operation {
  readonly parameters?: Parameter[];
  readonly requestBody?: { readonly $ref?: string; readonly required?: boolean; readonly content: object };
}

type Paths = Record<string, Record<string, Operation> & Operation>;

function textOf(path: string): string {
  const bytes = readFileSync(path);
  return String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes);
}

async function isWellFormed({ headers, body, bytes }: Recorded): Promise<boolean> {
  const type = headers['content-type'] ?? '';
  try {
    if (type.includes('json')) JSON.parse(body);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- It is slow for a server, and right for a check.
    if (type.includes('form')) await new Response(bytes, { headers: { 'content-type': type } }).formData();
    return true;
  } catch {
    return false;
  }
}

/** Each described operation must have got a request with its method, its path, and all that it requires. */
export async function checkOpenApi(imported: Imported, recorder: Recorder): Promise<string[]> {
  const faults = await imported.callAll();
  const document = load(textOf(imported.path), { json: true }) as { paths: Paths };
  const follow = <Node extends { $ref?: string }>(node: Node): Node =>
    node.$ref
      ? follow(
          node.$ref
            .split('/')
            .slice(1)
            .reduce<unknown>((at, step) => Reflect.get(at as object, step), document) as Node,
        )
      : node;

  for (const [path, item] of Object.entries(document.paths)) {
    const pattern = new RegExp(
      `${path
        .replace(/[?#].*/, '')
        .replace(/[.$()]/g, '\\$&')
        .replace(/\{[^}]+\}/g, '[^/]+')}$`,
    );
    for (const [method, operation] of Object.entries(item as Record<string, Operation>)) {
      if (!/^(get|put|post|delete|patch|head|options)$/.test(method)) continue;
      const required = [...(item.parameters ?? []), ...(operation.parameters ?? [])]
        .map(follow)
        .filter((each) => each.required);
      const body = operation.requestBody && follow(operation.requestBody);
      const fits = ({ method: sent, url, headers }: Recorded): boolean => {
        const { pathname, search } = new URL(url, recorder.origin);
        const type = headers['content-type'];
        const has = ({ name, in: place }: Parameter): boolean =>
          place === 'query'
            ? decodeURIComponent(search).includes(name)
            : place === 'header'
              ? name.toLowerCase() in headers
              : place === 'path' || type !== undefined;
        const typed =
          type === undefined
            ? !body?.required
            : !body || Object.keys(body.content).some((each) => each.includes('*') || type.startsWith(each));
        return sent === method.toUpperCase() && pattern.test(pathname) && required.every(has) && typed;
      };
      if (!recorder.requests.some(fits)) faults.push(`No fitting request came for ${method} ${path}.`);
    }
  }
  for (const request of recorder.requests) {
    if (!(await isWellFormed(request))) faults.push(`The body of ${request.method} ${request.url} is broken.`);
  }
  if (recorder.requests.length !== imported.tools.length) faults.push(`${recorder.requests.length} requests came.`);
  return faults;
}

/** Each document and its variables must be valid by the schema. */
export async function checkGraphql(imported: Imported, recorder: Recorder): Promise<string[]> {
  recorder.answer = () => ({ data: {} });
  const faults = await imported.callAll();
  const { data } = JSON.parse(textOf(imported.path)) as { data: IntrospectionQuery };
  // Shopify deprecates fields that their interfaces do not, which graphql refuses. Documents are still checked.
  const schema = buildClientSchema(data, { assumeValid: true });
  const fields = new Set<string>();
  for (const { body } of recorder.requests) {
    const { query, variables } = JSON.parse(body) as { query: string; variables: Record<string, unknown> };
    const document = parse(query);
    const [operation] = document.definitions.filter((each) => each.kind === Kind.OPERATION_DEFINITION);
    const [field] = operation?.selectionSet.selections.filter((each) => each.kind === Kind.FIELD) ?? [];
    const name = `${operation?.operation ?? ''} ${field?.name.value ?? ''}`;
    const errors = [
      ...validate(schema, document),
      ...(getVariableValues(schema, operation?.variableDefinitions ?? [], variables).errors ?? []),
    ];
    faults.push(...errors.map(({ message }) => `${name}: ${message}`));
    const about =
      name.startsWith('mutation') && schema.getMutationType()?.getFields()[field?.name.value ?? '']?.description;
    if (about && about.includes('@idempotent') !== query.includes('@idempotent(key:'))
      faults.push(`${name}: wrong about its key.`);
    fields.add(name);
  }
  if (fields.size !== imported.tools.length) faults.push(`Documents came for ${fields.size} fields.`);
  return faults;
}
