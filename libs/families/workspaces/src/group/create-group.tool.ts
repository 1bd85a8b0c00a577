import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { GroupSummary } from './group.shapes.js';
import { Groups } from './groups.js';

class CreateGroup {
  @Doc('Its name.') @IsName() readonly name!: string;
  @Doc('What it is for.') @IsOptional() @IsString() @MaxLength(1000) readonly description?: string;
}

@Tool({
  name: 'group_create',
  summary: 'Create an empty group of members.',
  effect: 'execute',
  level: 'allow',
  permission: 'members:manage',
  additive: true,
  input: CreateGroup,
  output: GroupSummary,
  refuses: ['taken'],
  example: { name: 'Sales' },
})
export class CreateGroupTool implements Handler<CreateGroup, GroupSummary> {
  constructor(private readonly groups: Groups) {}

  async run({ name, description }: CreateGroup, call: Call): Promise<GroupSummary> {
    return this.groups.summaryOf(call.db, await this.groups.create(call, name, description));
  }
}
