import type { JsonObject } from '@remit/kernel';
import type { Definition } from '../description/description.js';
import { objectOf } from '../description/loose.js';
import { graphqlRequest, postOf } from './graphql-request.js';
import { httpRequest } from './http-request.js';
import { gathered, withNumbers, type Request } from './request.js';
import type { Target } from './servers.js';

/**
 * The request for a call whose parameters have been checked. The same call and key always give the same request.
 * @param key The idempotency key, for a service that takes one.
 */
export async function buildRequest(
  target: Target,
  definition: Definition,
  input: JsonObject,
  key: string,
): Promise<Request> {
  const { call, input: schema } = definition;
  if (call.protocol === 'http') return httpRequest(target, call, schema, input, key);
  const values = objectOf(withNumbers(input, schema));
  if (call.protocol === 'graphql') return graphqlRequest(target.settings, call, values, key);
  const params = { name: call.tool, arguments: gathered(call.from, values) ?? {} };
  return postOf(target.settings, { method: 'tools/call', params }, false);
}
