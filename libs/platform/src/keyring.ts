import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The keys that come from one. The keyring that is injected comes from the instance's key, which outlives rotations. */
export class Keyring {
  constructor(private readonly root: Buffer) {}

  /** A key for one purpose, the same on every replica. */
  derive(purpose: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.root, '', purpose, 32));
  }

  /** Encrypts a secret for storage. It opens only with the same purpose. */
  wrap(secret: Buffer, purpose: string): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.derive(purpose), nonce);
    return Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]);
  }

  unwrap(wrapped: Buffer, purpose: string): Buffer {
    const decipher = createDecipheriv('aes-256-gcm', this.derive(purpose), wrapped.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(wrapped.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(wrapped.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  }
}
