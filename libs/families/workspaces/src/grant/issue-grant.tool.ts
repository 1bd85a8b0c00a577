import { DEFAULT_GRANT_DAYS, Grants, GroupDirectory } from '@remit/identity';
import { Default, Doc, IsName, Refusal, Tool } from '@remit/kernel';
import { Catalogue, type Call, type Handler } from '@remit/pipeline';
import { IsBoolean, IsInt, IsOptional, IsString, Max, MaxLength, Min } from 'class-validator';
import { Members } from '../member/members.js';
import { ServiceAccounts } from '../member/service-accounts.js';
import { IssuedGrant, MAX_GRANT_DAYS, scopeOf, WantedScope } from './grant.shapes.js';
import { Offers } from './offers.js';

class IssueGrant extends WantedScope {
  @Doc('What to call it. For a token: the client, as held calls and the audit trail should name it.')
  @IsName()
  readonly name!: string;

  @Doc('The email address or id of the member who may claim it.')
  @IsOptional()
  @IsString()
  @MaxLength(320)
  readonly member?: string;

  @Doc('The group whose members may each claim it.') @IsOptional() @IsName() readonly group?: string;
  @Doc('The service account that gets a token.') @IsOptional() @IsName() readonly service_account?: string;

  @Doc('Days until it expires, with all that was claimed from it.')
  @Default(DEFAULT_GRANT_DAYS)
  @IsInt()
  @Min(1)
  @Max(MAX_GRANT_DAYS)
  readonly days!: number;

  @Doc('For a token: false makes a call that would be held fail with approval_required.')
  @Default(true)
  @IsBoolean()
  readonly waits!: boolean;
}

@Tool({
  name: 'grant_issue',
  summary:
    'Issue a connection to a member or a group, who then claim it, or a token to a service account. ' +
    'With none of those, the token is your own.',
  effect: 'execute',
  level: 'none',
  permission: 'grants:manage',
  additive: true,
  input: IssueGrant,
  output: IssuedGrant,
  shownOnce: ['token'],
  refuses: ['not_found'],
  example: { name: 'Claude Code' },
})
export class IssueGrantTool implements Handler<IssueGrant, IssuedGrant> {
  constructor(
    private readonly grants: Grants,
    private readonly offers: Offers,
    private readonly members: Members,
    private readonly accounts: ServiceAccounts,
    private readonly groups: GroupDirectory,
    private readonly catalogue: Catalogue,
  ) {}

  async run(input: IssueGrant, call: Call): Promise<IssuedGrant> {
    const { name, days, waits, service_account } = input;
    if ([input.member, input.group, service_account].filter((given) => given !== undefined).length > 1) {
      throw new Refusal('invalid', 'Pass only one of member, group and service_account.');
    }
    const summary = { name, ...scopeOf(input, this.catalogue.families) };
    const recipient = await this.recipientOf(input, call);
    if (recipient) {
      if (!waits) throw new Refusal('invalid', "waits is for a service account's token, or your own. Leave it out.");
      return { id: (await this.offers.create(call, { ...summary, ...recipient, days })).id, ...summary };
    }
    const reach =
      service_account === undefined
        ? {
            member: { id: call.seat.memberId, personId: call.caller.person.id },
            offerId: (await this.offers.covering(call.tx, call.seat, summary)).id,
          }
        : { member: await this.accounts.find(call.tx, service_account) };
    const { grant, token } = await this.grants.issue(call, { ...summary, ...reach, days, waits });
    return { id: grant.id, ...summary, token };
  }

  private async recipientOf(
    { member, group }: IssueGrant,
    { tx }: Call,
  ): Promise<{ to: string; memberId: string | null; groupId: string | null } | undefined> {
    if (group !== undefined) {
      const { id, name } = await this.groups.find(tx, group);
      return { to: name, memberId: null, groupId: id };
    }
    if (member === undefined) return undefined;
    const { id, person } = await this.members.findPerson(tx, member);
    return { to: person.email, memberId: id, groupId: null };
  }
}
