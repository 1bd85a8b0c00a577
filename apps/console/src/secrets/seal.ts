const fromBase64Url = (text: string): Uint8Array =>
  Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));

const toBase64Url = (bytes: number[]): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

/** Seals a secret to a workspace's public key with HPKE, so that no call carries its value. */
export async function seal(secret: string, publicKey: string, purpose: string): Promise<string> {
  const { Aes128Gcm, CipherSuite, DhkemP256HkdfSha256, HkdfSha256 } = await import('@hpke/core');
  const suite = new CipherSuite({ kem: new DhkemP256HkdfSha256(), kdf: new HkdfSha256(), aead: new Aes128Gcm() });
  const recipientPublicKey = await suite.kem.deserializePublicKey(fromBase64Url(publicKey));
  const encoder = new TextEncoder();
  const { enc, ct } = await suite.seal({ recipientPublicKey }, encoder.encode(secret), encoder.encode(purpose));
  return toBase64Url([...new Uint8Array(enc), ...new Uint8Array(ct)]);
}
