import type { Writer } from '@remit/database';
import { isJsonObject, Refusal, type JsonObject } from '@remit/kernel';
import SCIMMY from 'scimmy';
import type { Provisioning } from './provisioning.js';
import type { ScimDocument, ScimKind, ScimResource } from './scim.entity.js';

const { User, Group, Schema, ResourceType, ServiceProviderConfig } = SCIMMY.Resources;
const ENDPOINTS = [User, Group, Schema, ResourceType, ServiceProviderConfig];
const NOT_STORED = ['id', 'meta', 'schemas', 'password', 'groups'];
const MAX_RESULTS = 1000;

export interface ScimRequest {
  readonly method: string;
  readonly endpoint: string;
  readonly id: string | undefined;
  readonly query: URLSearchParams;
  readonly body: JsonObject | undefined;
  readonly writer: Writer;
  readonly provisioning: Provisioning;
  /** The library turns any error of a handler into a 404, so the real one is kept here. */
  failure?: unknown;
}

type Addressed = Pick<SCIMMY.Types.Resource, 'id' | 'filter'>;

const representationOf = ({ id, document }: ScimResource): object => ({ ...document, id });

/** Directories look a name up before each change. That takes no scan, and ignores letter case as SCIM asks. */
function soleName({ filter }: Addressed, kind: ScimKind): string | undefined {
  const attribute = kind === 'user' ? 'userName' : 'displayName';
  const name = new RegExp(`^${attribute} eq "([^"\\\\]*)"$`, 'i').exec(filter?.expression ?? '')?.[1];
  return name?.toLowerCase();
}

/** The library fails on a resource that lacks a complex attribute of the filter, so it is shown an empty one. */
function matching(filter: SCIMMY.Types.Filter<object>, resources: readonly object[]): object[] {
  const complex = (filter as object[]).flatMap((branch) =>
    Object.entries(branch).filter(([, test]) => isJsonObject(test)),
  );
  const empty = Object.fromEntries(complex.map(([attribute]) => [attribute, {}]));
  try {
    // It takes the first key that fits in any letter case, so the resource's own come first.
    return resources.filter((resource) => filter.match([{ ...resource, ...empty, ...resource }]).length > 0);
  } catch {
    throw new Refusal('invalid', 'This filter cannot be applied. Name attributes as the schema has them.');
  }
}

async function read(
  kind: ScimKind,
  resource: Addressed,
  { writer: { tx }, provisioning }: ScimRequest,
): Promise<object> {
  if (resource.id !== undefined) return representationOf(await provisioning.find(tx, kind, resource.id));
  const name = soleName(resource, kind);
  const found = (await provisioning.list(tx, kind, name === undefined ? {} : { name })).map(representationOf);
  return name === undefined && resource.filter
    ? matching(resource.filter as SCIMMY.Types.Filter<object>, found)
    : found;
}

async function write(kind: ScimKind, { id }: Addressed, given: object, request: ScimRequest): Promise<object> {
  const plain = JSON.stringify(
    Object.fromEntries(Object.entries(given).filter(([name]) => !NOT_STORED.includes(name))),
    (_, value: unknown) => (Array.isArray(value) ? value.filter((each) => each !== null && each !== undefined) : value),
  );
  const document = { ...(kind === 'user' && { active: true }), ...(JSON.parse(plain) as ScimDocument) };
  return representationOf(await request.provisioning.put(request.writer, kind, id, document));
}

/** The library checks what a handler returns against the resource's schema. */
function noting<Result>(request: ScimRequest, work: Promise<unknown>): Promise<Result> {
  work.catch((error: unknown) => (request.failure = error));
  return work as Promise<Result>;
}

const handlersOf = (kind: ScimKind) =>
  ({
    egress: <Found>(resource: Addressed, request: ScimRequest) => noting<Found>(request, read(kind, resource, request)),
    ingress: <Saved>(resource: Addressed, given: object, request: ScimRequest) =>
      noting<Saved>(request, write(kind, resource, given, request)),
    degress: ({ id = '' }: Addressed, request: ScimRequest) =>
      noting<undefined>(request, request.provisioning.remove(request.writer, kind, id)),
  }) as const;

export function declareResources(baseUrl: string): void {
  SCIMMY.Resources.declare(User.extend(SCIMMY.Schemas.EnterpriseUser, false), handlersOf('user'));
  SCIMMY.Resources.declare(Group, handlersOf('group'));
  SCIMMY.Config.set({
    ...{ patch: true, sort: true, filter: MAX_RESULTS },
    authenticationSchemes: [{ type: 'oauthbearertoken', name: 'Bearer token', description: 'From the console.' }],
  });
  for (const Resource of ENDPOINTS) Resource.basepath(baseUrl);
}

function optionsOf(query: URLSearchParams): object {
  const count = Math.min(Number(query.get('count') ?? 100), MAX_RESULTS);
  return { ...Object.fromEntries(query), count, startIndex: Number(query.get('startIndex') ?? 1) };
}

/** Microsoft Entra writes a patch's booleans as "True" and "False". */
function withBooleans(patch: JsonObject): JsonObject {
  const mend = (value: unknown): unknown => (typeof value === 'string' ? JSON.parse(value.toLowerCase()) : value);
  const isFlag = (name: unknown, value: unknown): boolean => name === 'active' && /^(true|false)$/i.test(String(value));
  return JSON.parse(JSON.stringify(patch), (name, value: unknown) => {
    if (isJsonObject(value) && isFlag(value.path, value.value)) return { ...value, value: mend(value.value) };
    return isFlag(name, value) ? mend(value) : value;
  }) as JsonObject;
}

/** Entra sets `emails[type eq "work"].value` and its like also where there is no such entry, and means it to be made. */
function withNewEntries(patch: JsonObject, document: object): JsonObject {
  if (!Array.isArray(patch.Operations)) return patch;
  const present = new Set(
    Object.entries(document).flatMap(([attribute, entries]) =>
      [entries as unknown].flat().flatMap((entry) => (isJsonObject(entry) ? `${attribute} ${String(entry.type)}` : [])),
    ),
  );
  const Operations = patch.Operations.map((operation: unknown) => {
    if (!isJsonObject(operation) || !/^(add|replace)$/i.test(String(operation.op))) return operation;
    const [, path, type, part] = /^(\w+)\[type eq "(\w+)"\]\.(\w+)$/.exec(String(operation.path)) ?? [];
    if (!path || !type || !part || present.has(`${path} ${type}`)) return operation;
    present.add(`${path} ${type}`);
    return { op: 'add', path, value: [{ type, [part]: operation.value }] };
  });
  return { ...patch, Operations };
}

async function dispatch(request: ScimRequest): Promise<unknown> {
  const { method, endpoint, id, query, body = {} } = request;
  const Resource = ENDPOINTS.find((each) => each.endpoint.toLowerCase() === `/${endpoint.toLowerCase()}`);
  if (!Resource) throw new Refusal('not_found', 'There is no such endpoint.');
  const provisioned = Resource === User || Resource === Group;
  const options = provisioned ? optionsOf(query) : {};
  const resource: SCIMMY.Types.Resource =
    id === undefined ? new Resource(undefined, options) : new Resource(id, options);

  if (method === 'GET') return resource.read(request);
  if (provisioned && method === (id === undefined ? 'POST' : 'PUT')) return resource.write(body, request);
  if (provisioned && method === 'DELETE') return resource.dispose(request);
  if (!provisioned || method !== 'PATCH') throw new Refusal('not_found', `This endpoint does not answer ${method}.`);
  const user =
    Resource === User && id !== undefined && (await request.provisioning.find(request.writer.tx, 'user', id));
  const patch = withBooleans(user ? withNewEntries(body, user.document) : body) as Parameters<typeof resource.patch>[0];
  return (await resource.patch(patch, request)) ?? resource.read(request);
}

/** Answers one SCIM request with its resource, or with nothing for a deletion. Throws a refusal. */
export async function answer(request: ScimRequest): Promise<unknown> {
  try {
    return await dispatch(request);
  } catch (error) {
    if (request.failure === undefined && (error instanceof SCIMMY.Types.Error || error instanceof TypeError)) {
      throw new Refusal('status' in error && error.status === 404 ? 'not_found' : 'invalid', error.message);
    }
    throw request.failure ?? error;
  }
}
