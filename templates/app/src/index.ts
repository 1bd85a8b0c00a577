import { Hono } from 'hono';
import { answerError, answerNotFound } from '../lib/errors';
import { describeApi } from '../lib/openapi';
import { mount } from '../lib/parts';
import { runSchedules } from '../lib/schedule';
import type { Env } from './env';
import { home } from './home';
import { parts } from './parts';

export const app = new Hono<Env>({ strict: false }).onError(answerError).notFound(answerNotFound);

mount(app, parts);
app.get('/', home);
app.get('/openapi.json', (c) => c.json(describeApi({ title: 'App', version: '1' }, parts)));

export default { fetch: app.fetch, scheduled: runSchedules(parts.schedules) };
