import type { ChosenLevel, Effect, Level } from '@remit/kernel';
import type { ToolFacts } from '../catalogue/catalogued-tool.js';

type Leveled = Pick<ToolFacts, 'name' | 'effect' | 'level' | 'levels' | 'since' | 'connection'>;

export interface LevelChoice {
  readonly pattern: string;
  /** Each keeps the choice to some of the tools that the pattern includes. */
  readonly effect: Effect | null;
  readonly connection: string | null;
  readonly level: ChosenLevel;
}

export interface LevelEntry extends LevelChoice {
  /** Higher for a later choice. */
  readonly position: number;
  /** The last import that it was made in sight of. What a later one brings stays at its default. */
  readonly reach: number;
}

/** Whether a pattern (a name, or a prefix and `*`) includes a name or a narrower pattern. */
function covers(pattern: string, name: string): boolean {
  return pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : pattern === name;
}

export function canTake(tool: Leveled, level: ChosenLevel): boolean {
  return tool.level !== 'none' && (tool.levels?.includes(level) ?? true);
}

/** Whether a choice is about a tool, or about all that another choice is about. */
export function concerns(choice: LevelChoice, other: Leveled | LevelChoice): boolean {
  const { pattern, effect, connection } = choice;
  if ((effect !== null && effect !== other.effect) || (connection !== null && connection !== other.connection))
    return false;
  return covers(pattern, 'pattern' in other ? other.pattern : other.name);
}

/** A workspace's levels. The latest choice about a tool wins, and without one it has its default. */
export class LevelTable {
  private readonly named: ReadonlyMap<string, LevelEntry>;
  private readonly prefixed: readonly LevelEntry[];

  constructor(entries: readonly LevelEntry[]) {
    const inOrder = entries.toSorted((a, b) => a.position - b.position);
    this.named = new Map(inOrder.map((entry) => [entry.pattern, entry]));
    this.prefixed = inOrder.filter(({ pattern }) => pattern.endsWith('*'));
  }

  levelOf(tool: Leveled): Level {
    const named = this.named.get(tool.name);
    const prefixed = this.prefixed.findLast((entry) => concerns(entry, tool));
    const chosen = named && named.position > (prefixed?.position ?? -1) ? named : prefixed;
    return chosen && chosen.reach >= (tool.since ?? 0) && canTake(tool, chosen.level) ? chosen.level : tool.level;
  }
}
