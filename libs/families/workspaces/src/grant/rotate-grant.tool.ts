import { DEFAULT_GRANT_DAYS, Grants, GrantSeat } from '@remit/identity';
import { Default, Doc, exampleId, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString, Max, Min } from 'class-validator';
import { Members } from '../member/members.js';
import { GrantRef, MAX_GRANT_DAYS } from './grant.shapes.js';

class RotateGrant extends GrantRef {
  @Doc('Hours for which the old token goes on working. 0 ends it at once.')
  @Default(24)
  @IsInt()
  @Min(0)
  @Max(720)
  readonly overlap_hours!: number;

  @Doc('Days until the new token expires.')
  @Default(DEFAULT_GRANT_DAYS)
  @IsInt()
  @Min(1)
  @Max(MAX_GRANT_DAYS)
  readonly days!: number;
}

class RotatedGrant extends GrantRef {
  @Doc('The new bearer token. It is shown this once.') @IsOptional() @IsString() readonly token?: string;
}

@Tool({
  name: 'grant_rotate',
  summary: "Replace a service account's token, with an overlap. Its idempotency keys and held calls carry over.",
  effect: 'execute',
  level: 'none',
  permission: 'grants:manage',
  input: RotateGrant,
  output: RotatedGrant,
  shownOnce: ['token'],
  refuses: ['not_found'],
  example: { grant: exampleId('grant') },
})
export class RotateGrantTool implements Handler<RotateGrant, RotatedGrant> {
  constructor(
    private readonly grants: Grants,
    private readonly members: Members,
  ) {}

  async run({ grant, ...terms }: RotateGrant, call: Call): Promise<RotatedGrant> {
    const { tx } = call;
    const where = { workspaceId: tx.workspace, id: grant, revoked: false };
    const seat = await tx.orm.findOne(GrantSeat, { where, lock: { mode: 'pessimistic_write' } });
    if (!seat || (await this.members.find(tx, seat.memberId)).responsibleId === null) {
      throw new Refusal('not_found', `No service account has a grant ${grant}. See grant_search.`);
    }
    return { grant, token: await this.grants.rotate(call, seat, terms) };
  }
}
