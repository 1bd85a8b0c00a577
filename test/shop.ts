// A service on loopback, and a server that may reach it. Importing this sets both up for a test file.
import { afterAll, beforeEach, expect } from '@jest/globals';
import { freePort } from '@remit/testing';
import { Recorder } from './recorder.js';
import { sealFor } from './secrets.js';
import { sharedServer } from './shared-server.js';

export const [service, other, dead] = [await Recorder.start(), await Recorder.start(), await freePort()];
export const t = sharedServer({
  REMIT_EGRESS_ALLOW: [service.host, other.host, `127.0.0.1:${dead}`].join(),
});
beforeEach(() => [service, other].forEach((recorder) => recorder.reset()));
afterAll(() => [service, other].forEach((recorder) => recorder.stop()));

export const SECRET = 'canary-S3cret/+value';
export const json = (schema) => ({ content: { 'application/json': { schema } } });
export const refund = (properties = {}, required = []) => ({
  operationId: 'createRefund',
  requestBody: json({ type: 'object', properties: { amount: { type: 'integer' }, ...properties }, required }),
});
export const shop = (paths = {}) => ({
  openapi: '3.0.3',
  info: { version: '2023-08-16' },
  paths: {
    '/items': {
      get: {
        operationId: 'listItems',
        parameters: [{ name: 'starting_after', in: 'query', schema: { type: 'string' } }],
        responses: { 200: json({ type: 'object', required: ['id'], properties: { id: { type: 'string' } } }) },
      },
    },
    '/refunds': { post: refund() },
    ...paths,
  },
});

export async function setUp({ auth, secret = SECRET, ...fields } = {}) {
  const given = { name: 'shop', kind: 'openapi', base_url: service.origin, spec: shop(), ...fields };
  const hosts = [...new Set([given.base_url, auth?.token_url].filter(Boolean).map((url) => new URL(url).host))];
  const sealed = auth && (await sealFor(t.owner.console, given.name, secret, hosts)).sealed;
  return t.owner.console.call('connection_set', { ...given, auth: auth && { sealed, ...auth } });
}

export async function connect(fields, level = 'allow') {
  const answer = await setUp(fields);
  expect(answer).toMatchObject({ status: 'done' });
  if (level) await t.workspace.setLevel(`${answer.data.name}_*`, level);
  return answer.data;
}

export const levelOf = async (tool) => (await t.owner.console.ok('tool_show', { tool })).level;
export const status = (code, headers) => (_, response) => void response.writeHead(code, headers).end();
export const inTurn =
  (...answers) =>
  (request, response) =>
    (answers.length > 1 ? answers.shift() : answers[0])(request, response);
export const drop = (_, response) => void response.destroy();
