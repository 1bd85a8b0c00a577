import { createRoute, OpenAPIHono, z } from '@hono/zod-openapi';
import { desc } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import { HTTPException } from 'hono/http-exception';
import { type Env, visitorOf } from './env';
import { announcements } from './schema';

const Draft = z.object({ text: z.string().min(1).max(500) });
const Announcement = Draft.extend({ id: z.int(), author: z.string() });

export const announcementRoutes = new OpenAPIHono<Env>();

announcementRoutes.openapi(
  createRoute({
    operationId: 'list_announcements',
    method: 'get',
    path: '/',
    responses: {
      200: { description: 'The latest hundred.', content: { 'application/json': { schema: z.array(Announcement) } } },
    },
  }),
  async (c) => c.json(await drizzle(c.env.DB).select().from(announcements).orderBy(desc(announcements.id)).limit(100)),
);

announcementRoutes.openapi(
  createRoute({
    operationId: 'create_announcement',
    method: 'post',
    path: '/',
    request: { body: { required: true, content: { 'application/json': { schema: Draft } } } },
    responses: {
      201: { description: 'The new announcement.', content: { 'application/json': { schema: Announcement } } },
    },
  }),
  async (c) => {
    const author = visitorOf(c);
    if (!author) throw new HTTPException(403, { message: 'Only members can announce.' });
    const draft = { ...c.req.valid('json'), author };
    return c.json(await drizzle(c.env.DB).insert(announcements).values(draft).returning().get(), 201);
  },
);
