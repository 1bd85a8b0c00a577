import { createPrivateKey, createPublicKey, hash, sign, verify, type KeyObject } from 'node:crypto';

/** The first line of an export. It says which checkpoints follow, so that a file cut at either end does not pass. */
export interface Heading {
  readonly type: 'export';
  readonly workspace: string;
  readonly first: number;
  readonly last: number;
  readonly public_key: string;
}

/** Follows the rows that it seals. */
export interface Checkpoint {
  readonly type: 'checkpoint';
  readonly workspace: string;
  readonly number: number;
  readonly rows: number;
  /** The SHA-256 of the rows' lines, each with its line feed. */
  readonly rows_hash: string;
  /** The SHA-256 of the line of the checkpoint before. */
  readonly previous: string | null;
  readonly sealed_at: string;
}

/** What precedes an Ed25519 seed in PKCS #8. */
const SEED_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

const SIGNED = /^(.*),"signature":"([\w-]{86})"\}$/;

export const hashOf = (line: string): string => hash('sha256', line);

export const keyFromSeed = (seed: Buffer): KeyObject =>
  createPrivateKey({ key: Buffer.concat([SEED_PREFIX, seed]), format: 'der', type: 'pkcs8' });

export const publicKeyOf = (key: KeyObject): string => createPublicKey(key).export({ format: 'jwk' }).x ?? '';

/** The statement as one line of JSON, whose last field signs the line as it is without that field. */
export function signedLine(statement: Heading | Checkpoint, key: KeyObject): string {
  const signature = sign(null, Buffer.from(JSON.stringify(statement)), key).toString('base64url');
  return JSON.stringify({ ...statement, signature });
}

export function isSigned(line: string, publicKey: string): boolean {
  const [, statement, signature = ''] = SIGNED.exec(line) ?? [];
  if (statement === undefined || !/^[\w-]{43}$/.test(publicKey)) return false;
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: publicKey }, format: 'jwk' });
  return verify(null, Buffer.from(`${statement}}`), key, Buffer.from(signature, 'base64url'));
}
