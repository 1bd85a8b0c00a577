import { OpenAPIHono } from '@hono/zod-openapi';
import { announcementRoutes } from './announcements';
import type { Env } from './env';
import { home } from './home';

const app = new OpenAPIHono<Env>();

app.get('/', home);
app.route('/api/announcements', announcementRoutes);
app.doc31('/openapi.json', { openapi: '3.1.0', info: { title: 'App', version: '1' } });

export default app;
