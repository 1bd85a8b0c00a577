import { createWriteStream } from 'node:fs';
import { mkdir, open, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { asOwner, Database, Endpoint, type Session } from '@remit/database';
import { Refusal } from '@remit/kernel';
import { AccessEvents } from '@remit/pipeline';
import { DatabaseError } from 'pg';
import { Sealer } from './sealer.js';
import { linesIn, stretchOf, type Lines, type Stretch } from './trail-lines.js';
import { linesOfFile, verifyTrail } from './verify-trail.js';

const PAGE_CHARACTERS = 2_000_000;

export interface Archived {
  readonly archive: string;
  readonly files: number;
  readonly rows: number;
}

interface Part {
  readonly trail: string;
  readonly file: string;
  readonly first: number;
  readonly last: number;
  readonly rows: number;
}

function startOf(month: string): string {
  if (!/^[1-9]\d{3}-(0[1-9]|1[0-2])$/.test(month)) throw new Refusal('invalid', 'Give a month, such as 2026-01.');
  const start = new Date(month);
  if (start.getTime() > Date.now()) throw new Refusal('invalid', 'Only months that have ended can be archived.');
  return start.toISOString();
}

/**
 * `remit audit archive`. A file has whole checkpoints, also one that reaches into a month that stays, so that it
 * verifies alone and the rest of the trail follows on from it.
 */
@Injectable()
export class Archiver {
  constructor(
    private readonly database: Database,
    private readonly endpoint: Endpoint,
    private readonly sealer: Sealer,
    private readonly events: AccessEvents,
  ) {}

  async archive(given: string, month: string): Promise<Archived> {
    const [folder, cutoff] = [resolve(given), startOf(month)];
    await mkdir(folder, { recursive: true, mode: 0o700 });
    if ((await readdir(folder)).length > 0) throw new Refusal('invalid', `${folder} is not empty. Name a new folder.`);
    const { rows: trails } = await asOwner(this.endpoint, (owner) =>
      owner.query<{ id: string; slug: string | null }>(
        'SELECT id, slug FROM trails() t (id) LEFT JOIN workspace USING (id) ORDER BY slug',
      ),
    );
    const parts: Part[] = [];
    for (const { id, slug } of trails) {
      const part = await this.write(id, cutoff, join(folder, slug ?? '_instance'));
      if (part) parts.push(part);
    }
    await using entries = await open(folder);
    await entries.sync();
    await this.drop(cutoff, parts, folder);

    const occasion = { name: 'remit audit archive', authorized: 'operator' } as const;
    for (const { trail } of parts)
      await this.events.record({ ...occasion, workspaceId: trail }, () => Promise.resolve());
    return { archive: folder, files: parts.length, rows: parts.reduce((sum, { rows }) => sum + rows, 0) };
  }

  /** Writes one trail's file, and verifies it as it is on the disk. */
  private async write(trail: string, cutoff: string, stem: string): Promise<Part | undefined> {
    const db = this.database.reader(trail);
    await this.sealer.seal(trail);
    const stretch = await stretchOf(db, undefined, cutoff);
    if (!stretch) return undefined;
    const { first, last } = stretch;
    const file = `${stem}.${first}-${last}.jsonl.gz`;
    const text = this.text(db, this.sealer.heading(trail, first, last), stretch);
    await pipeline(text, createGzip(), createWriteStream(file, { flags: 'wx', flush: true }));
    const { rows } = await verifyTrail(linesOfFile(file), this.sealer.publicKey).catch((error: unknown) => {
      throw new Refusal('invalid', `Nothing was archived. ${file}: ${error instanceof Error ? error.message : ''}`);
    });
    return { trail, file, first, last, rows };
  }

  private async *text(db: Session, heading: string, whole: Stretch): AsyncGenerator<string> {
    yield `${heading}\n`;
    for (let stretch: Stretch | undefined = whole; stretch;) {
      const { jsonl, rest }: Lines = await linesIn(db, stretch, PAGE_CHARACTERS);
      yield jsonl;
      stretch = rest;
    }
  }

  private async drop(cutoff: string, parts: readonly Part[], folder: string): Promise<void> {
    const values = [cutoff, JSON.stringify(parts)];
    try {
      await asOwner(this.endpoint, (owner) => owner.query('SELECT drop_archived_months($1, $2)', values));
    } catch (error) {
      if (error instanceof DatabaseError && error.severity === 'ERROR') {
        for (const { file } of parts) await rm(file);
        throw new Refusal('busy', `Nothing was archived. ${error.message}. Try again later.`);
      }
      throw new Refusal('outcome_unknown', `Keep ${folder}: its rows may have left the database (${String(error)}).`);
    }
  }
}
