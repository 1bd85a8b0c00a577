import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Writer } from '@remit/database';
import { Person } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Config } from '@remit/platform';

/** The operator's terms, which are known by their URL. */
@Injectable()
export class Terms {
  readonly url: string | null;

  constructor(
    { settings }: Config,
    private readonly versions: VersionStore,
  ) {
    this.url = settings.REMIT_TERMS_URL ?? null;
  }

  /** Their URL, if this person has yet to accept them. */
  async awaiting(db: Session, id: string): Promise<string | null> {
    return this.url === null || (await db.orm.existsBy(Person, { id, acceptedTerms: this.url })) ? null : this.url;
  }

  async check(db: Session, personId: string): Promise<void> {
    const url = await this.awaiting(db, personId);
    if (url !== null) throw new Refusal('forbidden', `Accept the terms at ${url} first, in the console.`);
  }

  async accept(writer: Writer, personId: string): Promise<void> {
    const url = await this.awaiting(writer.tx, personId);
    if (url === null) return;
    await writer.tx.orm.update(Person, personId, { acceptedTerms: url });
    this.versions.append(writer, { kind: 'acceptance of terms' }, [
      { action: 'create', id: writer.newId(), label: url, version: 1, after: { url } },
    ]);
  }
}
