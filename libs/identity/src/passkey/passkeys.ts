import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Transaction, type Writer } from '@remit/database';
import { checkStorable, Refusal } from '@remit/kernel';
import { Config } from '@remit/platform';
import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import type { Caller } from '../caller.js';
import { Tickets } from '../tickets.js';
import { Passkey } from './passkey.entity.js';

const PASSKEY = { kind: 'passkey' };
const CHALLENGE_MINUTES = 10;

const webAuthn = (): Promise<typeof import('@simplewebauthn/server')> => import('@simplewebauthn/server');

const rejected = (cause: unknown): Refusal =>
  new Refusal('invalid', `The passkey was not accepted (${cause instanceof Error ? cause.message : String(cause)}).`);

const addingFor = (personId: string): string => `adding a passkey for ${personId}`;

export const SIGNING_IN = 'signing in';
export const allowingHeld = (id: string): string => `allowing ${id.toLowerCase()}`;

/** WebAuthn. A challenge is bound to its purpose and works once, and the authenticator must verify its user. */
@Injectable()
export class Passkeys {
  private readonly rpID: string;

  constructor(
    private readonly config: Config,
    private readonly tickets: Tickets,
    private readonly versions: VersionStore,
  ) {
    this.rpID = new URL(config.publicUrl).hostname;
  }

  of(db: Session, personId: string): Promise<Passkey[]> {
    return db.orm.find(Passkey, { where: { personId }, order: { id: 'ASC' } });
  }

  async optionsToAdd(db: Session, { id, email }: Caller['person']): Promise<object> {
    return (await webAuthn()).generateRegistrationOptions({
      ...{ rpName: 'Remit', rpID: this.rpID, userName: email, userID: Buffer.from(id) },
      challenge: this.challengeFor(addingFor(id)),
      excludeCredentials: await this.descriptorsOf(db, id),
      authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    });
  }

  /** @param holder Left out while nobody knows who is at the browser. */
  async optionsToUse(purpose: string, holder?: { db: Session; personId: string }): Promise<object> {
    return (await webAuthn()).generateAuthenticationOptions({
      rpID: this.rpID,
      challenge: this.challengeFor(purpose),
      allowCredentials: holder && (await this.descriptorsOf(holder.db, holder.personId)),
      userVerification: 'required',
    });
  }

  async add(writer: Writer, personId: string, name: string, response: object): Promise<Passkey> {
    const { tx } = writer;
    const { registrationInfo } = await (
      await webAuthn()
    )
      .verifyRegistrationResponse({
        ...this.expectations(tx, addingFor(personId)),
        response: response as RegistrationResponseJSON,
      })
      .catch((error: unknown) => Promise.reject(rejected(error)));
    if (!registrationInfo) throw rejected('its attestation is wrong');
    const { id: credentialId, publicKey, counter } = registrationInfo.credential;
    if (await tx.orm.existsBy(Passkey, { credentialId })) throw new Refusal('taken', 'This passkey is in use already.');

    const passkey: Passkey = {
      ...{ id: writer.newId(), personId, name, credentialId, counter },
      ...{ publicKey: Buffer.from(publicKey), createdAt: new Date(), usedAt: null },
    };
    await tx.orm.insert(Passkey, passkey);
    this.versions.append(writer, PASSKEY, [
      { action: 'create', id: passkey.id, label: name, version: 1, after: { name } },
    ]);
    return passkey;
  }

  async remove(writer: Writer, personId: string, id: string): Promise<void> {
    const before = await writer.tx.first<{ name: string }>(
      'DELETE FROM passkey WHERE id = $1 AND person_id = $2 RETURNING name',
      [id, personId],
    );
    if (!before) throw new Refusal('not_found', `You have no passkey ${id}. See user_show.`);
    this.versions.append(writer, PASSKEY, [{ action: 'archive', id, label: before.name, version: 2, before }]);
  }

  /** Checks an authenticator's answer to a challenge for this purpose, and returns the id of the passkey's person. */
  async verify(tx: Transaction, purpose: string, response: { readonly id?: unknown }): Promise<string> {
    checkStorable(response);
    const where = { credentialId: typeof response.id === 'string' ? response.id : '' };
    const passkey = await tx.orm.findOne(Passkey, { where, lock: { mode: 'pessimistic_write' } });
    if (!passkey) throw rejected('Remit does not know it');
    const { verified, authenticationInfo } = await (
      await webAuthn()
    )
      .verifyAuthenticationResponse({
        ...this.expectations(tx, purpose),
        response: response as AuthenticationResponseJSON,
        credential: {
          id: passkey.credentialId,
          publicKey: new Uint8Array(passkey.publicKey),
          counter: passkey.counter,
        },
      })
      .catch((error: unknown) => Promise.reject(rejected(error)));
    if (!verified) throw rejected('its signature is wrong');
    await tx.orm.update(Passkey, passkey.id, { counter: authenticationInfo.newCounter, usedAt: new Date() });
    return passkey.personId;
  }

  private async descriptorsOf(db: Session, personId: string): Promise<{ id: string }[]> {
    return (await this.of(db, personId)).map(({ credentialId }) => ({ id: credentialId }));
  }

  private challengeFor(purpose: string): Uint8Array<ArrayBuffer> {
    return new Uint8Array(Buffer.from(this.tickets.write(purpose, true, CHALLENGE_MINUTES), 'base64url'));
  }

  private expectations(
    tx: Transaction,
    purpose: string,
  ): { expectedOrigin: string; expectedRPID: string; expectedChallenge: (challenge: string) => Promise<boolean> } {
    const expectedChallenge = async (challenge: string): Promise<boolean> => {
      if (!this.tickets.read(purpose, challenge)) throw new Error('its challenge is too old, or for something else');
      const fresh = await tx.first(
        `INSERT INTO spent_challenge VALUES ($1, now() + make_interval(mins => $2)) ON CONFLICT DO NOTHING RETURNING 1`,
        [Buffer.from(challenge, 'base64url'), CHALLENGE_MINUTES],
      );
      if (!fresh) throw new Error('its challenge was used before');
      return true;
    };
    return { expectedOrigin: this.config.publicUrl, expectedRPID: this.rpID, expectedChallenge };
  }
}
