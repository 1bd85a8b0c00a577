import { Injectable } from '@nestjs/common';
import { Keyring } from '@remit/platform';
import { LRUCache } from 'lru-cache';

/** The paths on a site's host that the gateway answers itself. */
export const OWN_PATHS = '/.remit/';
export const ENTER_PATH = `${OWN_PATHS}enter`;
export const OBJECT_PATH = `${OWN_PATHS}object`;

type Contents = [value: string, until: number];

/** Values that pass through a browser, which can neither read nor change them, for one purpose and a limited time. */
@Injectable()
export class Seals {
  /** A visitor sends the same cookie with every request. */
  private readonly opened = new LRUCache<string, Contents>({ max: 5000 });

  constructor(private readonly keyring: Keyring) {}

  seal(purpose: string, value: string, seconds: number): string {
    const contents: Contents = [value, Date.now() + seconds * 1000];
    return this.keyring.wrap(Buffer.from(JSON.stringify(contents)), `apps ${purpose}`).toString('base64url');
  }

  open(purpose: string, sealed: string | null | undefined): string | undefined {
    if (!sealed) return undefined;
    const key = `${purpose}\n${sealed}`;
    try {
      const contents =
        this.opened.get(key) ??
        (JSON.parse(this.keyring.unwrap(Buffer.from(sealed, 'base64url'), `apps ${purpose}`).toString()) as Contents);
      this.opened.set(key, contents);
      return contents[1] > Date.now() ? contents[0] : undefined;
    } catch {
      return undefined;
    }
  }
}
