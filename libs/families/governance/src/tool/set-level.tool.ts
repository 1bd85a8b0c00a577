import {
  CHOSEN_LEVELS,
  Doc,
  EFFECTS,
  IsListOf,
  IsName,
  IsOneOf,
  Tool,
  type ChosenLevel,
  type Effect,
} from '@remit/kernel';
import type { Call, Handler, LevelChoice } from '@remit/pipeline';
import { IsOptional } from 'class-validator';
import { LevelChanges } from './level-changes.js';

class SetLevel {
  @Doc("A tool's name, or a prefix and *, such as record_*. A prefix replaces the choices under it.")
  @IsName()
  readonly tool!: string;

  @Doc('allow: runs at once. ask: waits for a person. deny: hidden from agents.')
  @IsOneOf(CHOSEN_LEVELS)
  readonly level!: ChosenLevel;

  @Doc('Keeps a prefix to the tools of one effect.') @IsOptional() @IsOneOf(EFFECTS) readonly effect?: Effect;
  @Doc("Keeps a prefix to one connection's operations.") @IsOptional() @IsName() readonly connection?: string;
}

class LevelSet extends SetLevel {
  @Doc('The tools whose level changed.') @IsListOf({ type: 'string' }) readonly changed!: readonly string[];
}

const choiceOf = ({ tool, level, effect, connection }: SetLevel): LevelChoice => ({
  pattern: tool,
  level,
  effect: effect ?? null,
  connection: connection ?? null,
});

@Tool({
  name: 'tool_level_set',
  summary: 'Set whether agents may call a tool freely, only after asking, or not at all. An owner answers.',
  effect: 'execute',
  level: 'ask',
  levels: ['ask', 'deny'],
  permission: 'levels:set',
  answeredBy: 'owner',
  idempotent: true,
  input: SetLevel,
  output: LevelSet,
  refuses: ['not_found'],
  example: { tool: 'record_archive', level: 'allow' },
})
export class SetLevelTool implements Handler<SetLevel, LevelSet> {
  constructor(private readonly changes: LevelChanges) {}

  widens(input: SetLevel, call: Call): Promise<boolean> {
    return this.changes.raises(call, choiceOf(input));
  }

  async run(input: SetLevel, call: Call): Promise<LevelSet> {
    return { ...input, changed: await this.changes.apply(call, choiceOf(input)) };
  }
}
