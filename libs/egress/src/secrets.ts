import { Injectable } from '@nestjs/common';
import { Database, VersionStore, type Session, type Transaction, type Writer } from '@remit/database';
import { newId, quote, Refusal } from '@remit/kernel';
import { Egress, Sealing, sealTo, type OpenSecret } from '@remit/platform';
import { LRUCache } from 'lru-cache';
import { purposeOf, type SealedSecret, type SecretSummary } from './sealed-secret.js';

const SECRET = { kind: 'secret' };
const LIVE = 'workspace_id = $1 AND owner = $2 AND sealed IS NOT NULL';

/** A secret that the server itself has been given, such as an OAuth token. */
export interface Obtained {
  readonly value: string;
  readonly hosts: readonly string[];
  readonly expiresAt?: Date;
}

interface Stored extends SecretSummary {
  readonly id: string;
  readonly version: number;
}

/** The secrets of connections and apps, each under the `owner` that it belongs to. They are stored only sealed. */
@Injectable()
export class Secrets {
  /** By what was sealed, so an entry is never out of date. */
  private readonly opened = new LRUCache<string, string>({ max: 5000 });
  private readonly exchanges = new Map<string, Promise<OpenSecret>>();

  constructor(
    private readonly database: Database,
    private readonly versions: VersionStore,
    private readonly sealing: Sealing,
    private readonly egress: Egress,
  ) {}

  /** Stores a secret that a person has sealed, in place of any of that name. */
  async put(writer: Writer, owner: string, secret: SealedSecret): Promise<void> {
    const { tx } = writer;
    const { name, hosts } = secret;
    for (const host of hosts) this.checkHost(host);
    if (!(await this.valueOf(tx.workspace, secret))) {
      throw new Refusal(
        'not_sealed',
        `${name} is empty, or not sealed to this workspace's key for this name and these hosts. Set it in the console.`,
      );
    }
    tx.lock(`secret ${owner} ${name}`);
    const old = (await this.list(tx, owner)).find((each) => each.name === name);
    const { id, version } = await this.store(tx, owner, writer.newId(), secret);
    const before = old && { name, hosts: [...old.hosts] };
    const after = { name, hosts: [...hosts], ...(old && { value: 'replaced' }) };
    this.versions.append(writer, SECRET, [
      { action: old ? 'update' : 'create', id, label: name, version, before, after },
    ]);
  }

  /** Stores a secret that the server has obtained. No person chose it, so it has no history. */
  async keep(
    tx: Transaction,
    owner: string,
    { value, expiresAt, ...secret }: Obtained & { name: string },
  ): Promise<void> {
    const sealed = await sealTo(this.sealing.publicKeyOf(tx.workspace), value, purposeOf(secret));
    await this.store(tx, owner, newId(), { ...secret, sealed }, expiresAt);
  }

  list(db: Session, owner: string): Promise<SecretSummary[]> {
    return db.rows(`SELECT name, hosts FROM secret WHERE ${LIVE} ORDER BY name`, [db.workspace, owner]);
  }

  async open(db: Session, owner: string, name: string): Promise<OpenSecret> {
    const secret = await this.find(db, owner, name);
    if (!secret)
      throw new Refusal('no_secret', `The secret ${quote(name)} is not set. A person sets it in the console.`);
    return secret;
  }

  /** Nothing if it was never set, is archived or has expired. */
  async find(db: Session, owner: string, name: string): Promise<OpenSecret | undefined> {
    const secret = await db.first<SealedSecret>(
      `SELECT name, hosts, sealed FROM secret
       WHERE ${LIVE} AND name = $3 AND (expires_at IS NULL OR expires_at > clock_timestamp())`,
      [db.workspace, owner, name],
    );
    if (!secret) return undefined;
    const value = await this.valueOf(db.workspace, secret);
    if (value === undefined) {
      throw new Refusal('unopened', `The key that ${name} was sealed to is gone. Set the secret again in the console.`);
    }
    return { name, hosts: secret.hosts, value };
  }

  /**
   * The kept secret, or else a new one from `exchange`, which runs once however many calls and replicas want it.
   * Call it outside any transaction.
   * @param rejected One that the service no longer takes.
   */
  async obtain(
    workspaceId: string,
    owner: string,
    name: string,
    exchange: (tx: Transaction) => Promise<Obtained>,
    rejected?: OpenSecret,
  ): Promise<OpenSecret> {
    const usable = async (db: Session): Promise<OpenSecret | undefined> => {
      const kept = await this.find(db, owner, name).catch((error: unknown) => {
        if (!(error instanceof Refusal && error.code === 'unopened')) throw error;
        return undefined;
      });
      return kept?.value === rejected?.value ? undefined : kept;
    };
    const renew = async (tx: Transaction): Promise<OpenSecret> => {
      tx.lock(`secret ${owner} ${name}`);
      const meanwhile = await usable(tx);
      if (meanwhile) return meanwhile;
      const obtained = await exchange(tx);
      await this.keep(tx, owner, { ...obtained, name });
      return { name, hosts: obtained.hosts, value: obtained.value };
    };

    const kept = await usable(this.database.reader(workspaceId));
    if (kept) return kept;
    const key = JSON.stringify([workspaceId, owner, name]);
    const underWay =
      this.exchanges.get(key) ??
      this.database.transaction(workspaceId, renew).finally(() => this.exchanges.delete(key));
    this.exchanges.set(key, underWay);
    return underWay;
  }

  /** Erases the value of one secret, or of all that this owner and the owners `<owner>/…` have. */
  async archive(writer: Writer, owner: string, name?: string): Promise<void> {
    const { tx } = writer;
    const archived = await tx.rows<Stored>(
      `WITH archived AS (
         UPDATE secret SET sealed = NULL, version = version + 1
         WHERE workspace_id = $1 AND sealed IS NOT NULL
           AND (owner = $2 AND name = $3 OR $3 IS NULL AND starts_with(owner || '/', $2 || '/'))
         RETURNING id, name, hosts, version)
       SELECT * FROM archived WHERE EXISTS (SELECT FROM version v WHERE v.workspace_id = $1 AND v.id = archived.id)
       ORDER BY id`,
      [tx.workspace, owner, name],
    );
    this.versions.append(
      writer,
      SECRET,
      archived.map(({ id, name, hosts, version }) => ({
        ...{ action: 'archive' as const, id, label: name, version },
        before: { name, hosts: [...hosts] },
      })),
    );
  }

  private store(tx: Transaction, owner: string, id: string, secret: SealedSecret, expiresAt?: Date): Promise<Stored> {
    return tx.one(
      `INSERT INTO secret VALUES ($1, $2, $3, $4, $5, $6, $7, 1)
       ON CONFLICT (workspace_id, owner, name) WHERE sealed IS NOT NULL
       DO UPDATE SET hosts = $5, sealed = $6, expires_at = $7, version = secret.version + 1
       RETURNING id, name, hosts, version`,
      [tx.workspace, id, owner, secret.name, secret.hosts, secret.sealed, expiresAt],
    );
  }

  private async valueOf(workspaceId: string, secret: SealedSecret): Promise<string | undefined> {
    const purpose = purposeOf(secret);
    const key = workspaceId + purpose + secret.sealed;
    const value = this.opened.get(key) ?? (await this.sealing.open(workspaceId, secret.sealed, purpose));
    this.opened.set(key, value);
    return value;
  }

  private checkHost(host: string): void {
    const url = URL.parse(`https://${host}`);
    if (url?.host !== host || host.includes('*')) {
      throw new Refusal('invalid', `${quote(host)} is not a host in small letters, such as api.example.com.`);
    }
    this.egress.checkHostForSecrets(url.hostname);
  }
}
