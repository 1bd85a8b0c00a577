import { generateKeyPairSync, hash, randomBytes, sign } from 'node:crypto';
import type { Actor } from './actor.js';

const [PRESENT_AND_VERIFIED, ATTESTED] = [0x05, 0x40];

const encode = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url');

/** An authenticator in software, for tests that need a passkey and no browser. */
export class SoftPasskey {
  private readonly keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  private readonly id = randomBytes(16);

  constructor(private readonly person: Actor) {}

  /** What a browser would pass to passkey_add. */
  async registration(): Promise<object> {
    const { isoCBOR } = await import('@simplewebauthn/server/helpers');
    const { x = '', y = '' } = this.keys.publicKey.export({ format: 'jwk' });
    const bytes = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, 'base64url'));
    const key = new Map<number, number | Uint8Array>([
      [1, 2],
      [3, -7],
      [-1, 1],
      [-2, bytes(x)],
      [-3, bytes(y)],
    ]);
    const credential = [Buffer.alloc(16), Buffer.of(0, this.id.length), this.id, isoCBOR.encode(key)];
    const authData = new Uint8Array(Buffer.concat([this.header(PRESENT_AND_VERIFIED | ATTESTED), ...credential]));
    const attestation = new Map<string, string | Uint8Array | Map<string, string>>([
      ['fmt', 'none'],
      ['attStmt', new Map()],
      ['authData', authData],
    ]);
    return this.answer({
      clientDataJSON: encode(this.clientData('webauthn.create', await this.challenge({}))),
      attestationObject: encode(isoCBOR.encode(attestation)),
    });
  }

  /** What a browser would pass to held_answer. */
  async allowing(held: string): Promise<object> {
    return this.assertion(await this.challenge({ held }));
  }

  assertion(challenge: string): object {
    const [header, clientData] = [this.header(PRESENT_AND_VERIFIED), this.clientData('webauthn.get', challenge)];
    const signature = sign(
      'sha256',
      Buffer.concat([header, hash('sha256', clientData, 'buffer')]),
      this.keys.privateKey,
    );
    return this.answer({
      clientDataJSON: encode(clientData),
      authenticatorData: encode(header),
      signature: encode(signature),
    });
  }

  private async challenge(params: object): Promise<string> {
    return (await this.person.ok<{ options: { challenge: string } }>('passkey_challenge', params)).options.challenge;
  }

  private header(flags: number): Buffer {
    return Buffer.concat([
      hash('sha256', new URL(this.person.origin).hostname, 'buffer'),
      Buffer.of(flags, 0, 0, 0, 0),
    ]);
  }

  private clientData(type: string, challenge: string): Buffer {
    return Buffer.from(JSON.stringify({ type, challenge, origin: this.person.origin }));
  }

  private answer(response: object): object {
    return { id: encode(this.id), rawId: encode(this.id), type: 'public-key', clientExtensionResults: {}, response };
  }
}
