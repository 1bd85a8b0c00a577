import { checkRecentSignIn, Passkeys } from '@remit/identity';
import { Doc, exampleId, IsId, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';

class PasskeyRef {
  @Doc("The passkey's id.") @IsId() readonly passkey!: string;
}

@Tool({
  name: 'passkey_remove',
  summary: 'Remove one of your passkeys.',
  effect: 'execute',
  level: 'none',
  permission: 'self',
  input: PasskeyRef,
  output: PasskeyRef,
  refuses: ['not_found'],
  example: { passkey: exampleId('passkey') },
})
export class RemovePasskeyTool implements Handler<PasskeyRef, PasskeyRef> {
  constructor(private readonly passkeys: Passkeys) {}

  async run({ passkey }: PasskeyRef, call: Call): Promise<PasskeyRef> {
    checkRecentSignIn(call.caller, 'remove a passkey');
    await this.passkeys.remove(call, call.caller.person.id, passkey);
    return { passkey };
  }
}
