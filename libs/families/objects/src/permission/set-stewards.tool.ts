import { GroupDirectory } from '@remit/identity';
import { Doc, IsName, quote, Refusal, Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { IsOptional } from 'class-validator';
import { ObjectDesignTool } from '../object/design-tool.js';
import type { Draft } from '../object/object-design.js';
import { ObjectDetails, ObjectRef } from '../object/object.shapes.js';

class SetStewards extends ObjectRef {
  @Doc('A group of at least two people. Null, or none, ends the stewardship.')
  @IsOptional()
  @IsName()
  readonly group?: string;
}

@Tool({
  name: 'object_stewards_set',
  summary:
    'Give an object stewards. Every change to its records or definition then needs a proposal that one of them approved.',
  effect: 'execute',
  level: 'ask',
  permission: 'objects:design',
  answeredBy: 'owner',
  idempotent: true,
  input: SetStewards,
  output: ObjectDetails,
  refuses: ['not_found'],
  example: { object: 'invoice', group: 'Finance' },
})
export class SetStewardsTool extends ObjectDesignTool<SetStewards> {
  constructor(private readonly groups: GroupDirectory) {
    super();
  }

  protected draft({ object, group }: SetStewards, call: Call): Promise<Draft> {
    return this.design.draft(call, object, async () => ({
      set: { stewards: group === undefined ? null : await this.stewardsIn(call, group) },
      aboveStewards: true,
    }));
  }

  private async stewardsIn({ db }: Call, group: string): Promise<string> {
    const { id, name } = await this.groups.find(db, group);
    if ((await this.groups.people(db, id)).length >= 2) return id;
    throw new Refusal(
      'invalid',
      `${quote(name)} needs at least two people, since nobody approves their own proposal. Use group_member_add.`,
    );
  }
}
