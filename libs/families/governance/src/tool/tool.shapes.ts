import {
  CHOSEN_LEVELS,
  Doc,
  EFFECTS,
  IsListOf,
  IsName,
  IsOneOf,
  LEVELS,
  type ChosenLevel,
  type Effect,
  type Level,
} from '@remit/kernel';
import { canTake, type Offer } from '@remit/pipeline';
import { IsOptional, IsString } from 'class-validator';

export class ToolRef {
  @Doc("The tool's name.") @IsName() readonly tool!: string;
}

export class ToolSummary {
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('Its family.') @IsString() readonly family!: string;
  @Doc('Its connection, if it is an operation.') @IsOptional() @IsString() readonly connection?: string;
  @Doc('What it does.') @IsString() readonly summary!: string;
  @Doc('What it can do to data.') @IsOneOf(EFFECTS) readonly effect!: Effect;
  @Doc('Its level in this workspace.') @IsOneOf(LEVELS) readonly level!: Level;

  @Doc('The levels that it can be set to, if not all.')
  @IsOptional()
  @IsListOf({ type: 'string', enum: [...CHOSEN_LEVELS] })
  readonly levels?: readonly ChosenLevel[];
}

export function summaryOf({ tool: { name, family, spec }, level }: Offer): ToolSummary {
  const levels = CHOSEN_LEVELS.filter((candidate) => canTake(spec, candidate));
  const limited = levels.length < CHOSEN_LEVELS.length;
  return {
    name,
    family,
    connection: spec.connection,
    summary: spec.summary,
    effect: spec.effect,
    level,
    ...(limited && { levels }),
  };
}

/** The result of a tool that returns another call's, whose shape is that call's. */
export class OtherResult {}
