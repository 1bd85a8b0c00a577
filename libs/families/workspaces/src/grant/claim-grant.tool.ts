import { DEFAULT_GRANT_DAYS, Grants, policyOf } from '@remit/identity';
import { Default, Doc, IsName, Tool } from '@remit/kernel';
import { Catalogue, type Call, type Handler } from '@remit/pipeline';
import { IsBoolean } from 'class-validator';
import { Terms } from '../user/terms.js';
import { IssuedGrant, scopeOf, WantedScope } from './grant.shapes.js';
import { Offers } from './offers.js';

class ClaimGrant extends WantedScope {
  @Doc('The client that will hold it, as held calls and the audit trail should name it.')
  @IsName()
  readonly name!: string;

  @Doc('Whether the client may ask you for a yes or no in its own window.')
  @Default(false)
  @IsBoolean()
  readonly asks_in_client!: boolean;
}

@Tool({
  name: 'grant_claim',
  summary: 'Get a token with which a client acts for you, within a connection that was issued to you or your group.',
  effect: 'execute',
  level: 'none',
  permission: 'workspace:read',
  additive: true,
  input: ClaimGrant,
  output: IssuedGrant,
  shownOnce: ['token'],
  refuses: [],
  example: { name: 'Claude Code' },
})
export class ClaimGrantTool implements Handler<ClaimGrant, IssuedGrant> {
  constructor(
    private readonly grants: Grants,
    private readonly offers: Offers,
    private readonly terms: Terms,
    private readonly catalogue: Catalogue,
  ) {}

  async run(input: ClaimGrant, call: Call): Promise<IssuedGrant> {
    const { tx, seat, caller } = call;
    await this.terms.check(tx, caller.person.id);
    const summary = { name: input.name, ...scopeOf(input, this.catalogue.families) };
    const allowance = await this.offers.covering(tx, seat, summary);
    const { grant, token } = await this.grants.issue(call, {
      ...{ ...summary, days: DEFAULT_GRANT_DAYS, notAfter: allowance.expiresAt, offerId: allowance.id },
      asksInClient: input.asks_in_client && policyOf(seat).askInClient,
      member: { id: seat.memberId, personId: caller.person.id },
    });
    return { id: grant.id, ...summary, token };
  }
}
