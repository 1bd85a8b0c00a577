import { Doc, IsId, IsListOf, IsShape, NoParams, OrNull, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { GrantSummary } from '../grant/grant.shapes.js';
import { SeatSummary, summaryOf } from '../workspace/workspace.shapes.js';

class PersonSummary {
  @Doc("The person's id.") @IsId() readonly id!: string;
  @Doc('Their email address.') @IsString() readonly email!: string;
  @Doc('Their name, if known.') @IsString() @OrNull() readonly name!: string | null;
}

class Whoami {
  @Doc('The person whom the caller is, or acts for.') @IsShape(PersonSummary) readonly person!: PersonSummary;

  @Doc('The grant in use. Null in the console.')
  @IsShape(GrantSummary)
  @OrNull()
  readonly grant!: GrantSummary | null;

  @Doc('The workspaces that the caller reaches.') @IsListOf(SeatSummary) readonly workspaces!: readonly SeatSummary[];
}

@Tool({
  name: 'user_whoami',
  summary: 'Show the person you act for, the grant in use, and your workspaces with your role in each.',
  effect: 'read',
  level: 'allow',
  permission: 'self',
  input: NoParams,
  output: Whoami,
  refuses: [],
  example: {},
})
export class WhoamiTool implements Handler<NoParams, Whoami> {
  run(_: NoParams, { caller: { person, grant, seats } }: Call): Whoami {
    const summary = grant && { id: grant.id, name: grant.name, effect: grant.effect, families: grant.families };
    return { person, grant: summary, workspaces: seats.map(summaryOf) };
  }
}
