import { Passkeys } from '@remit/identity';
import { Doc, IsListOf, NoParams, OrNull, Tool } from '@remit/kernel';
import { Access, Catalogue, type Call, type Handler } from '@remit/pipeline';
import { IsBoolean, IsString } from 'class-validator';
import { ReceivedInvitation } from '../invitation/invitation.shapes.js';
import { Invitations } from '../invitation/invitations.js';
import { PasskeySummary, summaryOfPasskey } from '../passkey/passkey.shapes.js';
import { Terms } from './terms.js';

class Account {
  @Doc('False after single sign-on alone, which opens only its workspace.')
  @IsBoolean()
  readonly owns_account!: boolean;
  @Doc('Your passkeys.') @IsListOf(PasskeySummary) readonly passkeys!: readonly PasskeySummary[];
  @Doc('Your open invitations.') @IsListOf(ReceivedInvitation) readonly invitations!: readonly ReceivedInvitation[];
  @Doc('The URL of terms that you have yet to accept.') @IsString() @OrNull() readonly awaiting_terms!: string | null;

  @Doc('The slugs of your workspaces that open only after single sign-on.')
  @IsListOf({ type: 'string' })
  readonly awaiting_sign_on!: readonly string[];

  @Doc("Whether you are one of the instance's operators.") @IsBoolean() readonly operator!: boolean;

  @Doc('The families of tools to which a connection can be kept.')
  @IsListOf({ type: 'string' })
  readonly families!: readonly string[];
}

@Tool({
  name: 'user_show',
  summary: 'Show your passkeys and invitations, and the terms and sign-ons that await you.',
  effect: 'read',
  level: 'none',
  permission: 'self',
  input: NoParams,
  output: Account,
  refuses: [],
  example: {},
})
export class ShowUserTool implements Handler<NoParams, Account> {
  constructor(
    private readonly passkeys: Passkeys,
    private readonly invitations: Invitations,
    private readonly terms: Terms,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
  ) {}

  async run(_: NoParams, { db, caller }: Call): Promise<Account> {
    const { ownsAccount = false, awaitingSignOn = [] } = caller.session ?? {};
    const [passkeys, invitations, awaiting_terms] = await Promise.all([
      ownsAccount ? this.passkeys.of(db, caller.person.id) : [],
      this.invitations.receivedBy(db, caller),
      this.terms.awaiting(db, caller.person.id),
    ]);
    return {
      ...{ owns_account: ownsAccount, passkeys: passkeys.map(summaryOfPasskey), invitations, awaiting_terms },
      awaiting_sign_on: awaitingSignOn,
      operator: this.access.operates(caller),
      families: this.catalogue.families,
    };
  }
}
