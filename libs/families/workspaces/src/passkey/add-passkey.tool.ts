import { checkRecentSignIn, Passkeys } from '@remit/identity';
import { Default, Doc, IsMap, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { PasskeySummary, summaryOfPasskey } from './passkey.shapes.js';

class AddPasskey {
  @Doc('What to call it.') @Default('Passkey') @IsName() readonly name!: string;
  @Doc("The browser's answer to the options from passkey_challenge.") @IsMap() readonly response!: object;
}

@Tool({
  name: 'passkey_add',
  summary: 'Register a passkey. You can then sign in with it, and you confirm answers that widen access with it.',
  effect: 'execute',
  level: 'none',
  permission: 'self',
  additive: true,
  input: AddPasskey,
  output: PasskeySummary,
  refuses: ['taken'],
  example: { name: 'Work laptop', response: {} },
})
export class AddPasskeyTool implements Handler<AddPasskey, PasskeySummary> {
  constructor(private readonly passkeys: Passkeys) {}

  async run({ name, response }: AddPasskey, call: Call): Promise<PasskeySummary> {
    checkRecentSignIn(call.caller, 'add a passkey');
    return summaryOfPasskey(await this.passkeys.add(call, call.caller.person.id, name, response));
  }
}
