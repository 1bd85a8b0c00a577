import { inPerson } from '@remit/identity';
import { Doc, IsName, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { GroupRef, GroupSummary } from './group.shapes.js';
import { Groups } from './groups.js';

class SetGroup extends GroupRef {
  @Doc('Its new name.') @IsOptional() @IsName() readonly name?: string;
  @Doc('What it is for.') @IsOptional() @IsString() @MaxLength(1000) readonly description?: string;
}

@Tool({
  name: 'group_set',
  summary: "Change a group's name or description. What the group may do stays.",
  effect: 'execute',
  level: 'allow',
  permission: 'members:manage',
  idempotent: true,
  input: SetGroup,
  output: GroupSummary,
  refuses: ['not_found', 'taken'],
  example: { group: 'Finance', description: 'Everyone who handles invoices.' },
})
export class SetGroupTool implements Handler<SetGroup, GroupSummary> {
  constructor(private readonly groups: Groups) {}

  async run({ group, ...change }: SetGroup, call: Call): Promise<GroupSummary> {
    if (Object.keys(change).length === 0) throw new Refusal('invalid', 'Pass name or description.');
    const changed = await this.groups.set(call, group, change);
    if (!inPerson(call.caller) && change.name !== undefined) await this.groups.checkNeverAnothers(call.db, changed);
    return this.groups.summaryOf(call.db, changed);
  }
}
