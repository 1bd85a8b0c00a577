// Small API descriptions, and the tools made from them, with no server.
import { expect } from '@jest/globals';
import { describe as read } from '../libs/families/connections/src/description/describe.js';
import { OperationTool } from '../libs/families/connections/src/operation/operation-tool.js';
import { Operation } from '../libs/families/connections/src/operation/operation.js';
import { buildRequest } from '../libs/families/connections/src/request/build-request.js';
import { bytesOf } from '../libs/families/connections/src/request/request.js';

export const text = { type: 'string' };
export const object = (properties, more) => ({ type: 'object', properties, ...more });
export const content = (schema, type = 'application/json') => ({ content: { [type]: { schema } } });
export const api = (paths, more) => ({ openapi: '3.0.3', paths, ...more });

export function described(spec, kind = 'openapi') {
  const bytes = Buffer.isBuffer(spec) ? spec : Buffer.from(typeof spec === 'string' ? spec : JSON.stringify(spec));
  return read({ kind, bytes, supplied: [] });
}

/** The first operation of a description, with `send`, which checks a call and returns its request. */
export async function toolOf(spec, settings = {}) {
  const { operations, ...facts } = await described(spec, settings.kind);
  const via = {
    name: 'api',
    facts,
    settings: { kind: 'openapi', base_url: 'https://api.test', hosts: [], headers: {}, ...settings },
  };
  const tool = new OperationTool(new Operation(operations[0], via), {});
  const send = async (params) => {
    const request = await buildRequest(via, tool.operation.definition, tool.read(params), 'key');
    const [bytes, type] = [bytesOf(request), request.headers['content-type']];
    return { ...request, path: request.url.replace('https://api.test', ''), bytes, body: bytes?.toString(), type };
  };
  return Object.assign(tool, { send });
}

export const sent = async (spec, params, settings) => (await toolOf(spec, settings)).send(params);
export const posting = (schema, type, more) => api({ '/x': { post: { requestBody: content(schema, type) } } }, more);
export const getting = (path, ...parameters) => api({ [path]: { get: { parameters } } });
export const refused = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });
