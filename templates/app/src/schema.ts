import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const announcements = sqliteTable('announcements', {
  id: integer().primaryKey(),
  text: text().notNull(),
  author: text().notNull(),
});
