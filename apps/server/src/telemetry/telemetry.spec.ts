import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { ERAS, eventually, McpClient, TestServer, TestWorkspace } from '@remit/testing';

const received = [];
const collector = createServer(async (request, response) => {
  received.push({ path: request.url, key: request.headers['x-key'], body: await text(request) });
  response.end('{}');
});
// Reports each module of the libraries for telemetry and S3 that the process loads.
const SPY = `import { registerHooks } from 'node:module';
  registerHooks({ load: (url, context, next) => (/opentelemetry.sdk|aws-sdk/.test(url) && console.log('Loaded', url), next(url, context)) });`;

let server;
beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  server = await TestServer.start({
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(SPY)}` },
  });
});
afterAll(async () => {
  await server.stop();
  collector.close();
});

const sent = (signal) => received.filter(({ path }) => path === `/v1/${signal}`).map(({ body }) => JSON.parse(body));
const flat = ({ attributes }) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

it('loads nothing until it is configured, and then reports calls and execs with none of their values', async () => {
  const workspace = await TestWorkspace.create(server);
  const { agent, email } = workspace.owner;
  const [id] = await workspace.invoices(1);
  expect(server.output).not.toContain('Loaded');

  await server.halt();
  Object.assign(server.env, {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_HEADERS: 'x-key=canary-of-the-collector',
    OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=trial',
  });
  await server.boot();
  await eventually(() => server.output.includes('Loaded'));
  await agent.ok('record_update', { object: 'invoice', id, values: { note: 'canary' } });
  await agent.ok('record_search', { object: 'invoice' });
  const refused = await agent.call('record_search', { object: 'canary' });
  for (const era of ERAS) {
    const client = await McpClient.connect(agent, era);
    await client.call('canary_tool').catch(() => undefined);
    await client.close();
  }
  const held = await agent.call('record_archive', { object: 'invoice', ids: [id] });
  await workspace.allow(held.held.id);
  await server.sql('ALTER TABLE feedback RENAME TO gone');
  const failed = await agent.call('feedback_create', { kind: 'idea', text: 'canary' });
  // Nothing is due for seconds yet, so all that arrives is what the stop flushes.
  await server.halt();

  const resources = sent('traces').flatMap(({ resourceSpans }) => resourceSpans);
  expect(flat(resources[0].resource)).toMatchObject({
    'service.name': 'remit',
    'deployment.environment.name': 'trial',
  });
  expect(new Set(resources.flatMap(({ scopeSpans }) => scopeSpans.map(({ scope }) => scope.name)))).toEqual(
    new Set(['remit']),
  );
  const spans = resources.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans));
  const traceOf = (correlationId) =>
    spans
      .filter(({ traceId }) => traceId === correlationId.replaceAll('-', ''))
      .map((span) => [span.name, flat(span)['remit.refusal'] ?? flat(span)['remit.outcome'], span.status.code ?? 0]);
  expect(traceOf(held.meta.correlation_id)).toEqual([
    ['call record_archive', 'held', 0],
    ['exec record_archive', 'done', 0],
  ]);
  expect(traceOf(refused.correlation_id)).toEqual([['call record_search', 'not_found', 0]]);
  expect(traceOf(failed.correlation_id)).toEqual([['call feedback_create', 'internal', 2]]);

  const { metrics } = sent('metrics').at(-1).resourceMetrics[0].scopeMetrics[0];
  const metric = (name) => metrics.find((each) => each.name === `remit.${name}`);
  const counts = (name, tool) =>
    metric(name).histogram.dataPoints.flatMap((point) =>
      flat(point)['remit.tool'] === tool ? [[flat(point)['remit.outcome'], point.count]] : [],
    );
  expect(counts('call.duration', 'record_search')).toEqual([
    ['done', 1],
    ['refused', 1],
  ]);
  expect(counts('exec.duration', 'record_archive')).toEqual([['done', 1]]);
  expect(metric('call.active').sum.dataPoints[0].asDouble).toBe(0);

  expect(new Set(received.map(({ path, key }) => `${path} ${key}`))).toEqual(
    new Set(['traces', 'metrics'].map((signal) => `/v1/${signal} canary-of-the-collector`)),
  );
  const token = agent.headers.authorization.split(' ')[1];
  for (const value of ['canary', 'invoice', id, email, token])
    expect(received.map(({ body }) => body).join()).not.toContain(value);
});
