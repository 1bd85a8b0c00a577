import type { ChosenLevel, Level, ToolSpec } from '@remit/kernel';

type Leveled = Pick<ToolSpec, 'name' | 'level' | 'levels'>;

export interface LevelChoice {
  readonly pattern: string;
  readonly level: ChosenLevel;
}

/** Whether a pattern (a name, or a prefix and `*`) includes a name or a narrower pattern. */
export function covers(pattern: string, name: string): boolean {
  return pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : pattern === name;
}

export function canTake(tool: Leveled, level: ChosenLevel): boolean {
  return tool.level !== 'none' && (tool.levels?.includes(level) ?? true);
}

/** A workspace's levels. A tool's own entry wins, then the longest prefix, then its default. */
export class LevelTable {
  private readonly named: ReadonlyMap<string, ChosenLevel>;
  private readonly prefixed: readonly LevelChoice[];

  constructor(choices: readonly LevelChoice[]) {
    this.named = new Map(choices.map(({ pattern, level }) => [pattern, level]));
    this.prefixed = choices
      .filter(({ pattern }) => pattern.endsWith('*'))
      .sort((a, b) => b.pattern.length - a.pattern.length);
  }

  levelOf(tool: Leveled): Level {
    const chosen = this.named.get(tool.name) ?? this.prefixed.find(({ pattern }) => covers(pattern, tool.name))?.level;
    return chosen !== undefined && canTake(tool, chosen) ? chosen : tool.level;
  }
}
