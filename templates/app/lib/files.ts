import type { Context } from 'hono';
import * as z from 'zod';
import type { Env } from '../src/env';
import { Refused } from './errors';
import type { Namespace } from './namespace';
import { defineOperation, operations } from './operation';

export const FILE_BYTES = 25 * 2 ** 20;
export const TOO_LARGE = 'A file may have 25 MB at most';

/** Uploads are kept apart from whatever else the app puts in its bucket. */
const PREFIX = 'files/';

const StoredFile = z.object({ key: z.string(), name: z.string(), size: z.int() });
const OfKey = z.object({ key: z.string().describe('As upload_file returned it.') });

export const fileNameOf = (key: string): string => key.split('/').at(-1) ?? '';

const described = ({ key, size }: R2Object) => ({ key, name: fileNameOf(key), size });

/** Its key cannot be guessed, and ends in its name. */
export function newKey(name: string): string {
  const plain = [...name.replace(/[/\\\p{C}]/gu, '_').trim()].slice(-150).join('');
  return `${PREFIX}${crypto.randomUUID()}/${plain || 'file'}`;
}

export async function storeFile({ env }: Context<Env>, file: File, key = newKey(file.name)): Promise<R2Object> {
  if (file.size > FILE_BYTES) throw new Refused(413, `${TOO_LARGE}.`);
  return env.BUCKET.put(key, await file.arrayBuffer(), { httpMetadata: { contentType: file.type || undefined } });
}

export const fileExists = async ({ env }: Context<Env>, key: string): Promise<boolean> =>
  key.startsWith(PREFIX) && (await env.BUCKET.head(key)) !== null;

const noFile = (): Refused => new Refused(404, 'No file has this key.');

/** Always as a download, so that a page which someone has uploaded cannot run as the app. */
export async function sendFile(c: Context<Env>, key: string): Promise<Response> {
  const file = key.startsWith(PREFIX) && (await c.env.BUCKET.get(key));
  if (!file) throw noFile();
  const name = encodeURIComponent(fileNameOf(key)).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return c.body(file.body, 200, {
    'Content-Type': file.httpMetadata?.contentType ?? 'application/octet-stream',
    'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
    'Content-Security-Policy': 'sandbox',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
  });
}

/** A file belongs to no record yet, so only members may go through all of them. */
function demandMember({ var: { user } }: Context<Env>): void {
  if (!user.role) throw new Refused(403, 'This is for members of the workspace.');
}

export function storageOperations({ namespace, path }: { namespace: Namespace; path: string }) {
  const all = operations(namespace.path + path, [
    defineOperation({
      id: 'upload_file',
      summary: 'Store a file of up to 25 MB. Put its key into an attribute of the type file.',
      method: 'post',
      status: 201,
      body: z.strictObject({
        name: z.string().min(1),
        type: z.string().max(200).optional().describe('Its media type.'),
        content: z.base64(),
      }),
      result: StoredFile,
      async handle(c, { body: { name, type, content } }) {
        if (c.var.user.id === null) throw new Refused(403, 'Sign in to upload a file.');
        return described(await storeFile(c, new File([Uint8Array.fromBase64(content)], name, { type })));
      },
    }),
    defineOperation({
      id: 'list_files',
      summary: 'List the stored files, a hundred at a time.',
      method: 'get',
      query: z.object({ cursor: z.string().optional().describe('From the page before.') }),
      result: z.object({ items: z.array(StoredFile), cursor: z.string().optional() }),
      async handle(c, { query }) {
        demandMember(c);
        const found = await c.env.BUCKET.list({ prefix: PREFIX, limit: 100, cursor: query.cursor });
        return { items: found.objects.map(described), cursor: found.truncated ? found.cursor : undefined };
      },
    }),
    defineOperation({
      id: 'download_file',
      summary: 'Read a stored file.',
      method: 'get',
      path: '/content',
      query: OfKey,
      handle: (c, { query }) => sendFile(c, query.key),
    }),
    defineOperation({
      id: 'delete_file',
      summary: 'Delete a stored file for good.',
      method: 'delete',
      query: OfKey,
      result: OfKey,
      async handle(c, { query }) {
        demandMember(c);
        if (!(await fileExists(c, query.key))) throw noFile();
        await c.env.BUCKET.delete(query.key);
        return query;
      },
    }),
  ]);
  return { ...all, namespace };
}
