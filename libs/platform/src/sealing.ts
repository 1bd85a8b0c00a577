import type { webcrypto } from 'node:crypto';

/**
 * Opens a secret that was sealed to a P-256 key with HPKE (RFC 9180, base mode, HKDF-SHA256, AES-128-GCM).
 * Returns nothing if it was not, or was sealed for another purpose.
 * @param sealed The encapsulated key and then the ciphertext, in base64url.
 * @param purpose The associated data.
 */
export async function openSealed(privateKey: Buffer, sealed: string, purpose: string): Promise<string | undefined> {
  const { Aes128Gcm, CipherSuite, DhkemP256HkdfSha256, HkdfSha256 } = await import('@hpke/core');
  const suite = new CipherSuite({ kem: new DhkemP256HkdfSha256(), kdf: new HkdfSha256(), aead: new Aes128Gcm() });
  const { encSize, privateKeySize } = suite.kem;
  // Node leaves out a key's leading zeros.
  const padded = Buffer.concat([Buffer.alloc(privateKeySize - privateKey.length), privateKey]);
  const recipientKey = (await suite.kem.deserializePrivateKey(new Uint8Array(padded))) as webcrypto.CryptoKey;
  const bytes = new Uint8Array(Buffer.from(sealed, 'base64url'));
  return suite
    .open({ recipientKey, enc: bytes.slice(0, encSize) }, bytes.slice(encSize), new TextEncoder().encode(purpose))
    .then(
      (plain) => Buffer.from(plain).toString(),
      () => undefined,
    );
}
