import { DEFAULT_GRANT_DAYS, Grants } from '@remit/identity';
import {
  Default,
  didYouMean,
  Doc,
  EFFECTS,
  IsListOf,
  IsName,
  IsOneOf,
  quote,
  Refusal,
  Tool,
  type Effect,
} from '@remit/kernel';
import { Catalogue, type Call, type Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString, Max, Min } from 'class-validator';
import { GrantSummary } from './grant.shapes.js';

class IssueGrant {
  @Doc('The client that will hold it, as held calls and the audit trail should name it.')
  @IsName()
  readonly name!: string;

  @Doc('The strongest effect that its calls may have.')
  @Default('execute')
  @IsOneOf(EFFECTS)
  readonly effect!: Effect;

  @Doc('The families of tools that it may call. Default: all.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  readonly families?: readonly string[];

  @Doc('Days until it expires.')
  @Default(DEFAULT_GRANT_DAYS)
  @IsInt()
  @Min(1)
  @Max(730)
  readonly days!: number;
}

class IssuedGrant extends GrantSummary {
  @Doc('The bearer token. It is shown this once.') @IsOptional() @IsString() readonly token?: string;
}

@Tool({
  name: 'grant_issue',
  summary: 'Issue a connection with which a client acts for you.',
  effect: 'execute',
  level: 'none',
  permission: 'grants:manage',
  additive: true,
  input: IssueGrant,
  output: IssuedGrant,
  shownOnce: ['token'],
  refuses: [],
  example: { name: 'Claude Code' },
})
export class IssueGrantTool implements Handler<IssueGrant, IssuedGrant> {
  constructor(
    private readonly grants: Grants,
    private readonly catalogue: Catalogue,
  ) {}

  async run({ name, effect, days, families: given }: IssueGrant, call: Call): Promise<IssuedGrant> {
    const known = this.catalogue.families;
    const stranger = given?.find((family) => !known.includes(family));
    if (stranger !== undefined) {
      throw new Refusal('invalid', `There is no family ${quote(stranger)}.${didYouMean(stranger, known)}`);
    }
    const families = given ?? null;
    const member = { id: call.seat.memberId, personId: call.caller.person.id };
    const { grant, token } = await this.grants.issue(call, { name, effect, families, days, member });
    return { id: grant.id, name, effect, families, token };
  }
}
