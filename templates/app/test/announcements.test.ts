import { expect, test } from 'bun:test';
import { client } from './client';

test('an announcement is listed under its author', async () => {
  const send = client();
  await send('POST', '/api/announcements', { text: 'The office is closed on Friday.' });
  const listed: unknown = await (await send('GET', '/api/announcements')).json();
  expect(listed).toEqual([{ id: 1, text: 'The office is closed on Friday.', author: 'member@example.com' }]);
});

test('an empty announcement is refused', async () => {
  expect((await client()('POST', '/api/announcements', { text: '' })).status).toBe(400);
});

test('a stranger cannot announce', async () => {
  expect((await client({ visitor: null })('POST', '/api/announcements', { text: 'Hello' })).status).toBe(403);
});
