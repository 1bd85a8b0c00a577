import { createECDH } from 'node:crypto';
import type { CipherSuite } from '@hpke/core';
import { Injectable } from '@nestjs/common';
import { Keyring } from './keyring.js';

/** RFC 9180 in base mode, with P-256, HKDF-SHA256 and AES-128-GCM. */
async function hpke(): Promise<CipherSuite> {
  const { Aes128Gcm, CipherSuite, DhkemP256HkdfSha256, HkdfSha256 } = await import('@hpke/core');
  return new CipherSuite({ kem: new DhkemP256HkdfSha256(), kdf: new HkdfSha256(), aead: new Aes128Gcm() });
}

const bytesOf = (text: string, encoding?: 'base64url'): Uint8Array => new Uint8Array(Buffer.from(text, encoding));

/**
 * Seals a value as the console does: the encapsulated key and then the ciphertext, in base64url.
 * @param purpose The associated data. The value opens only with the same.
 */
export async function sealTo(publicKey: string, value: string, purpose: string): Promise<string> {
  const suite = await hpke();
  const recipientPublicKey = await suite.kem.deserializePublicKey(bytesOf(publicKey, 'base64url'));
  const { enc, ct } = await suite.seal({ recipientPublicKey }, bytesOf(value), bytesOf(purpose));
  return Buffer.concat([Buffer.from(enc), Buffer.from(ct)]).toString('base64url');
}

/** Each workspace's pair of keys, to which its secrets are sealed. */
@Injectable()
export class Sealing {
  constructor(private readonly keyring: Keyring) {}

  /** An uncompressed point in base64url. */
  publicKeyOf(workspaceId: string): string {
    const pair = createECDH('prime256v1');
    pair.setPrivateKey(this.privateKeyOf(workspaceId));
    return pair.getPublicKey('base64url');
  }

  /** The value that was sealed to this workspace for this purpose, or nothing if it was not. */
  async open(workspaceId: string, sealed: string, purpose: string): Promise<string | undefined> {
    const suite = await hpke();
    const { encSize } = suite.kem;
    const recipientKey = await suite.kem.deserializePrivateKey(this.privateKeyOf(workspaceId));
    const bytes = bytesOf(sealed, 'base64url');
    return suite.open({ recipientKey, enc: bytes.slice(0, encSize) }, bytes.slice(encSize), bytesOf(purpose)).then(
      (plain) => Buffer.from(plain).toString(),
      () => undefined,
    );
  }

  /** Without its top bit, the number is below the order of the curve. */
  private privateKeyOf(workspaceId: string): Uint8Array {
    return Uint8Array.from(this.keyring.derive(`workspace key ${workspaceId}`), (byte, at) => (at ? byte : byte >> 1));
  }
}
