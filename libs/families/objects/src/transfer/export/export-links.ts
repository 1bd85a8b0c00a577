import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Config, Keyring } from '@remit/platform';
import type { ExportRecords } from './export.shapes.js';

const PURPOSE = 'export link';
const LIFE_MS = 10 * 60_000;

/** What proxies commonly accept of a URL. */
const LONGEST = 7_000;

/** What a link stands for. It carries no data and no authority: the download is authorized when it happens. */
export interface Ticket {
  readonly personId: string;
  readonly grantId: string | null;
  readonly workspace: string;
  readonly correlationId: string;
  readonly params: ExportRecords;
  readonly expires: number;
}

@Injectable()
export class ExportLinks {
  constructor(
    private readonly config: Config,
    private readonly keyring: Keyring,
  ) {}

  make({ caller, seat, author }: Call, params: ExportRecords): { url: string; expires_at: string } {
    const expires = Date.now() + LIFE_MS;
    const { grantId, correlationId } = author;
    const ticket: Ticket = {
      personId: caller.person.id,
      grantId,
      workspace: seat.workspace.slug,
      correlationId,
      params,
      expires,
    };
    const sealed = this.keyring.wrap(deflateRawSync(JSON.stringify(ticket)), PURPOSE).toString('base64url');
    if (sealed.length > LONGEST)
      throw new Refusal('too_large', 'The filter is too long for a link. Shorten it, or export a view.');
    return { url: `${this.config.publicUrl}/exports/${sealed}`, expires_at: new Date(expires).toISOString() };
  }

  /** Nothing for a link that was not made here. */
  read(sealed: string): Ticket | undefined {
    try {
      return JSON.parse(
        inflateRawSync(this.keyring.unwrap(Buffer.from(sealed, 'base64url'), PURPOSE)).toString(),
      ) as Ticket;
    } catch {
      return undefined;
    }
  }
}
