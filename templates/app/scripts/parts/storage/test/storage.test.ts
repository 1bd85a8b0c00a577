import { expect, test } from 'bun:test';
import { fileOperations } from '../src/storage';
import { client } from './client';

const { path, namespace } = fileOperations;

test('a file comes back as a download, until it is deleted', async () => {
  const send = client({ signedInTo: namespace });
  const uploaded = await send('POST', path, { name: 'note.html', type: 'text/html', content: btoa('<b>Hello</b>') });
  const query = new URLSearchParams({ key: (await uploaded.json<{ key: string }>()).key });

  const file = await send('GET', `${path}/content?${query}`);
  expect(file.headers.get('Content-Disposition')).toStartWith('attachment');
  expect(await file.text()).toBe('<b>Hello</b>');

  await send('DELETE', `${path}?${query}`);
  expect((await send('GET', `${path}/content?${query}`)).status).toBe(404);
});
