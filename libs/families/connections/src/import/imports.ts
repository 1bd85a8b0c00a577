import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import type { Session, Writer } from '@remit/database';
import { fingerprint } from '@remit/kernel';
import { Catalogue } from '@remit/pipeline';
import { LRUCache } from 'lru-cache';
import type { Connection, ImportFacts, Service } from '../connection/connection.js';
import { Connections } from '../connection/connections.js';
import type { Description } from '../description/description.js';
import { placeOf } from '../description/openapi/parameters.js';
import type { StoredOperation } from '../operation/operation.js';
import { describeApart } from './describe-apart.js';
import { compare, type Difference } from './difference.js';
import { nameOperations } from './names.js';

const pack = (bytes: string | Uint8Array): Promise<Buffer> => promisify(gzip)(bytes, { level: 1 });

export interface Source {
  readonly bytes: Uint8Array;
  readonly uploaded: boolean;
}

/** A description that has been read, and is not stored yet. */
export interface Read extends Source {
  readonly description: Description;
}

export interface Imported extends Pick<Connection, 'importId' | 'facts'> {
  readonly difference: Difference;
}

/** Stands for the description of a service that cannot be asked until someone has linked an account. */
export const NOTHING_YET: Read = {
  bytes: new Uint8Array(),
  uploaded: false,
  description: { operations: [], leftOut: [] },
};

/** The imports of descriptions: each is written once, and a connection points to its latest. */
@Injectable()
export class Imports {
  /** By the digest of their bytes, so an import that was rolled back leaves nothing wrong behind. */
  private readonly unpacked = new LRUCache<string, readonly StoredOperation[]>({ maxSize: 256 * 2 ** 20 });

  /** A held refresh reads the same file twice, and every new app begins with the same one. */
  private readonly described = new LRUCache<string, Description>({ max: 4, ttl: 600_000, ttlAutopurge: true });

  constructor(
    private readonly catalogue: Catalogue,
    private readonly connections: Connections,
  ) {}

  async operationsOf(db: Session, connection: Connection): Promise<readonly StoredOperation[]> {
    const known = this.unpacked.get(connection.facts.digest);
    if (known) return known;
    const text = String(await this.file(db, connection, 'operations'));
    const operations = JSON.parse(text) as StoredOperation[];
    this.unpacked.set(connection.facts.digest, operations, { size: text.length });
    return operations;
  }

  async sourceOf(db: Session, connection: Connection): Promise<Source> {
    return { bytes: await this.file(db, connection, 'source'), uploaded: connection.facts.uploaded };
  }

  async read({ settings: { kind, auth, headers } }: Pick<Service, 'settings'>, source: Source): Promise<Read> {
    const supplied = Object.keys(headers).map((name) => placeOf('header', name));
    if (auth.type === 'api_key') supplied.push(placeOf(auth.in ?? 'header', auth.name ?? ''));
    const key = fingerprint([kind, supplied, hash('sha256', source.bytes)]);
    const description = this.described.get(key) ?? (await describeApart({ kind, bytes: source.bytes, supplied }));
    this.described.set(key, description);
    return { ...source, description };
  }

  /** Stores the operations of a description, unless they are those of the import before. The caller holds the lock. */
  async add(
    writer: Writer,
    name: string,
    old: Connection | undefined,
    { bytes, uploaded, description }: Read,
  ): Promise<Imported> {
    const { tx } = writer;
    const former = old ? await this.operationsOf(tx, old) : [];
    const taken = new Set(this.catalogue.tools.map((tool) => tool.name));
    for (const other of await this.connections.all(tx)) {
      if (other.id !== old?.id) for (const operation of await this.operationsOf(tx, other)) taken.add(operation.name);
    }
    const { number } = await tx.one<{ number: number }>(
      'SELECT coalesce(max(number), 0) + 1 AS number FROM connection_import WHERE workspace_id = $1',
      [tx.workspace],
    );
    const { operations: described, ...about } = description;
    const named = nameOperations(name, described, new Map(former.map((each) => [each.key, each.name])), taken);
    const { operations, difference } = compare(former, named, number);
    const text = JSON.stringify(operations);
    const digests = { hash: hash('sha256', bytes), digest: hash('sha256', text) };
    const facts: ImportFacts = { ...about, ...digests, uploaded, operationCount: operations.length };
    if (old && fingerprint(old.facts) === fingerprint(facts)) return { importId: old.importId, facts, difference };

    const importId = writer.newId();
    const files = await Promise.all([pack(bytes), pack(text)]);
    tx.send('INSERT INTO connection_import VALUES ($1, $2, $3, $4, $5, $6)', [
      tx.workspace,
      importId,
      number,
      JSON.stringify(facts),
      ...files,
    ]);
    this.unpacked.set(facts.digest, operations, { size: text.length });
    return { importId, facts, difference };
  }

  private async file(db: Session, { importId }: Connection, column: 'source' | 'operations'): Promise<Buffer> {
    const { file } = await db.one<{ file: Buffer }>(
      `SELECT ${column} AS file FROM connection_import WHERE workspace_id = $1 AND id = $2`,
      [db.workspace, importId],
    );
    return promisify(gunzip)(file);
  }
}
