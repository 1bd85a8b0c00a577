// An example of operations written by hand. Remove it here, in parts.ts and in its test once you have your own.
import { desc } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import * as z from 'zod';
import { Refused } from '../lib/errors';
import { defineOperation, operations } from '../lib/operation';
import { visitorOf } from './env';
import { announcements } from './schema';

const Draft = z.object({ text: z.string().min(1).max(500) });
const Announcement = Draft.extend({ id: z.int(), author: z.string() });

export const announcementOperations = operations('/api/announcements', [
  defineOperation({
    id: 'list_announcements',
    summary: 'List the latest hundred announcements.',
    method: 'get',
    result: z.array(Announcement),
    handle: (c) => drizzle(c.env.DB).select().from(announcements).orderBy(desc(announcements.id)).limit(100),
  }),
  defineOperation({
    id: 'create_announcement',
    summary: 'Announce something in your own name.',
    method: 'post',
    status: 201,
    body: Draft,
    result: Announcement,
    handle(c, { body }) {
      const author = visitorOf(c);
      if (!author) throw new Refused(403, 'Only members can announce.');
      return drizzle(c.env.DB)
        .insert(announcements)
        .values({ ...body, author })
        .returning()
        .get();
    },
  }),
]);
