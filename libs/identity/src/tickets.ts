import { Injectable } from '@nestjs/common';
import { Keyring } from '@remit/platform';

/** Values that a browser carries for us for a few minutes, and can neither read nor change. */
@Injectable()
export class Tickets {
  constructor(private readonly keyring: Keyring) {}

  write(purpose: string, value: unknown, minutes: number): string {
    const plain = Buffer.from(JSON.stringify([Date.now() + minutes * 60_000, value]));
    return this.keyring.wrap(plain, `ticket for ${purpose}`).toString('base64url');
  }

  /** What was written for this purpose, unless the ticket is too old or not ours. */
  read<Value>(purpose: string, ticket: string | null | undefined): Value | undefined {
    try {
      const plain = this.keyring.unwrap(Buffer.from(ticket ?? '', 'base64url'), `ticket for ${purpose}`);
      const [until, value] = JSON.parse(plain.toString()) as [number, Value];
      return until > Date.now() ? value : undefined;
    } catch {
      return undefined;
    }
  }
}
