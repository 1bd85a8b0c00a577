import { allowingHeld, checkRecentSignIn, Passkeys } from '@remit/identity';
import { Doc, IsId, IsMap, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional } from 'class-validator';

class ChallengePasskey {
  @Doc('The held call that the passkey is to allow. Without it, the options are for passkey_add.')
  @IsOptional()
  @IsId()
  readonly held?: string;
}

class PasskeyChallenge {
  @Doc("WebAuthn's creation or request options, as JSON.") @IsMap() readonly options!: object;
}

@Tool({
  name: 'passkey_challenge',
  summary: 'Get what a browser needs to make a passkey, or to confirm an answer with one.',
  effect: 'read',
  level: 'none',
  permission: 'self',
  input: ChallengePasskey,
  output: PasskeyChallenge,
  refuses: [],
  example: {},
})
export class ChallengePasskeyTool implements Handler<ChallengePasskey, PasskeyChallenge> {
  constructor(private readonly passkeys: Passkeys) {}

  async run({ held }: ChallengePasskey, { db, caller }: Call): Promise<PasskeyChallenge> {
    if (held !== undefined) {
      return { options: await this.passkeys.optionsToUse(allowingHeld(held), { db, personId: caller.person.id }) };
    }
    checkRecentSignIn(caller, 'add a passkey');
    return { options: await this.passkeys.optionsToAdd(db, caller.person) };
  }
}
