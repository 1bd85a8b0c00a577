import { Authenticator, People } from '@remit/identity';
import { Doc, IsId, quote, Refusal, Tool } from '@remit/kernel';
import { planned, type Call, type Handler } from '@remit/pipeline';
import { Members } from '@remit/workspaces';
import { IsString, MaxLength } from 'class-validator';

class EraseUser {
  @Doc("The person's email address.") @IsString() @MaxLength(320) readonly email!: string;
}

class Erased {
  @Doc('The id by which history and the audit trail still know them.') @IsId() readonly id!: string;
}

@Tool({
  name: 'user_erase',
  summary: "End a person's memberships and erase their name, address and credentials. It cannot be undone.",
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  input: EraseUser,
  output: Erased,
  refuses: ['not_operator', 'not_found', 'last_owner'],
  example: { email: 'leaver@example.com' },
})
export class EraseUserTool implements Handler<EraseUser, Erased> {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly people: People,
    private readonly members: Members,
  ) {}

  async run({ email }: EraseUser, call: Call): Promise<Erased> {
    const { tx } = call;
    const person = await this.people.find(tx, email);
    if (!person) throw new Refusal('not_found', `Nobody has the address ${quote(email)}.`);
    const { id } = person;
    const seats = (await this.authenticator.again(id, null))?.seats ?? [];
    for (const { workspace, memberId } of seats.filter((seat) => !seat.workspace.archived)) {
      await tx
        .within(workspace.id, async () => this.members.end(call, await this.members.lock(tx, memberId)))
        .catch((error: unknown) => {
          throw error instanceof Refusal ? new Refusal(error.code, `In ${workspace.slug}: ${error.message}`) : error;
        });
    }
    tx.send('SELECT erase_person($1)', [id]);
    tx.written.push(planned(call, 'archive', 'person', id, {}));
    return { id };
  }
}
