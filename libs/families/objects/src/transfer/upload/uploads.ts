import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { newId, Refusal } from '@remit/kernel';
import { Background, type Call } from '@remit/pipeline';
import { FILE_BYTES, type File } from '../files/sheet.js';

const PART_BYTES = 2 ** 20;
const WORKSPACE_BYTES = 4 * 2 ** 30;
const HOUR_MS = 3_600_000;

/** A day longer than a proposal that names it can wait. */
const KEPT = `interval '15 days'`;

export const fileTooLarge = (): Refusal =>
  new Refusal('too_large', `A file takes at most ${FILE_BYTES / 2 ** 20} MB. Split it.`);

async function* partsOf(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const pending: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    pending.push(chunk);
    if ((size += chunk.length) < PART_BYTES) continue;
    size = 0;
    yield Buffer.concat(pending.splice(0));
  }
  if (size > 0) yield Buffer.concat(pending);
}

/** Files that a person has sent for importing. Only they can use one, and it never changes. */
@Injectable()
export class Uploads {
  constructor(
    private readonly database: Database,
    background: Background,
  ) {
    background.assign(HOUR_MS, async () => void (await database.instance('SELECT drop_expired_uploads()')));
  }

  /** Each part is a transaction of its own, so that a slow sender holds no connection. */
  async store(
    workspaceId: string,
    personId: string,
    chunks: AsyncIterable<Buffer>,
  ): Promise<{ upload: string; bytes: number }> {
    const id = newId();
    const write = (text: string, ...values: unknown[]): Promise<unknown> =>
      this.database.transaction(workspaceId, (tx) => tx.rows(text, [workspaceId, id, ...values]));
    const { used } = await this.database
      .reader(workspaceId)
      .one<{ used: number }>('SELECT coalesce(sum(bytes), 0)::bigint AS used FROM upload WHERE workspace_id = $1', [
        workspaceId,
      ]);
    if (used > WORKSPACE_BYTES)
      throw new Refusal('too_large', 'This workspace has 4 GB of uploads. Each is dropped after 15 days.');

    // Until it is whole it counts as the largest that it could be.
    await write(`INSERT INTO upload VALUES ($1, $2, $3, $4, false, now() + interval '1 hour')`, personId, FILE_BYTES);
    let [bytes, position] = [0, 0];
    try {
      for await (const part of partsOf(chunks)) {
        if ((bytes += part.length) > FILE_BYTES) throw fileTooLarge();
        await write('INSERT INTO upload_part VALUES ($1, $2, $3, $4)', position++, part);
      }
    } catch (error) {
      await write('DELETE FROM upload WHERE workspace_id = $1 AND id = $2');
      throw error;
    }
    await write(
      `UPDATE upload SET bytes = $3, whole = true, expires_at = now() + ${KEPT} WHERE workspace_id = $1 AND id = $2`,
      bytes,
    );
    return { upload: id, bytes };
  }

  async open({ db, caller }: Call, id: string): Promise<File> {
    const found = await db.first<{ bytes: number }>(
      'SELECT bytes FROM upload WHERE workspace_id = $1 AND id = $2 AND person_id = $3 AND whole AND expires_at > now()',
      [db.workspace, id, caller.person.id],
    );
    if (!found)
      throw new Refusal('not_found', `You have no upload ${id}. Send the file to POST /api/v1/uploads again.`);
    const size = found.bytes;

    async function* parts(): AsyncIterable<Buffer> {
      for (let [position, read] = [0, 0]; read < size; position++) {
        const { content } = await db.one<{ content: Buffer }>(
          'SELECT content FROM upload_part WHERE workspace_id = $1 AND upload_id = $2 AND position = $3',
          [db.workspace, id, position],
        );
        read += content.length;
        yield content;
      }
    }
    return { size, parts };
  }
}
