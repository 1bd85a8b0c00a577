import { Injectable } from '@nestjs/common';
import { VersionStore, type Revision } from '@remit/database';
import { didYouMean, LEVELS, quote, Refusal, type Level } from '@remit/kernel';
import {
  canTake,
  Catalogue,
  concerns,
  Levels,
  LevelTable,
  ToolLevel,
  type Call,
  type LevelChoice,
  type LevelEntry,
  type ToolFacts,
} from '@remit/pipeline';

interface Move {
  readonly tool: string;
  readonly from: Level;
  readonly to: Level;
}

interface LevelChange {
  readonly next: LevelEntry;
  /** The entry for this very pattern, if there is one, and the narrower ones that the new choice replaces. */
  readonly own: ToolLevel | undefined;
  readonly replaced: readonly ToolLevel[];
  readonly moves: readonly Move[];
}

@Injectable()
export class LevelChanges {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly levels: Levels,
    private readonly versions: VersionStore,
  ) {}

  /** Whether the choice lets agents do anything more freely. */
  async raises(call: Call, choice: LevelChoice): Promise<boolean> {
    const { moves } = await this.consider(call, choice);
    return moves.some(({ from, to }) => LEVELS.indexOf(to) < LEVELS.indexOf(from));
  }

  /** Returns the names of the tools whose level changed. */
  async apply(call: Call, choice: LevelChoice): Promise<string[]> {
    const { next, own, replaced, moves } = await this.consider(call, choice);
    const { orm, workspace: workspaceId } = call.tx;
    if (own?.level === choice.level && replaced.length + moves.length === 0) return [];

    const entry = {
      workspaceId,
      id: own?.id ?? call.newId(),
      ...next,
      archived: false,
      version: (own?.version ?? 0) + 1,
    };
    const ended = replaced.map((old) => ({ ...old, archived: true, version: old.version + 1 }));
    await orm.upsert(ToolLevel, [...ended, entry], ['workspaceId', 'id']);

    const revisionOf = ({ id, pattern, effect, connection, level, version }: ToolLevel): Omit<Revision, 'action'> => ({
      ...{ id, label: pattern, version },
      state: { pattern, ...(effect && { effect }), ...(connection && { connection }), level },
    });
    this.versions.append(call, { kind: 'level setting' }, [
      {
        // Every tool has a level, so to a person even a first entry is a change.
        action: 'update',
        ...revisionOf(entry),
        before: Object.fromEntries(moves.map(({ tool, from }) => [tool, from])),
        after: Object.fromEntries(moves.map(({ tool, to }) => [tool, to])),
      },
      ...ended.map((old) => ({ action: 'archive' as const, ...revisionOf(old), before: { [old.pattern]: old.level } })),
    ]);
    return moves.map(({ tool }) => tool);
  }

  private async consider({ tx, seat }: Call, choice: LevelChoice): Promise<LevelChange> {
    const specs = (await this.catalogue.of(seat.workspace)).map(({ spec }) => spec);
    this.check(specs, choice);
    tx.lock('levels');
    const entries = await this.levels.choices(tx);
    const next = {
      ...choice,
      position: entries.reduce((last, { position }) => Math.max(last, position), 0) + 1,
      reach: specs.reduce((last, { since = 0 }) => Math.max(last, since), 0),
    };
    const covered = entries.filter((entry) => concerns(choice, entry));
    const own = covered.find((entry) => concerns(entry, choice));
    const [before, after] = [new LevelTable(entries), new LevelTable([...entries, next])];
    return {
      ...{ next, own, replaced: covered.filter((entry) => entry !== own) },
      moves: specs
        .map((spec) => ({ tool: spec.name, from: before.levelOf(spec), to: after.levelOf(spec) }))
        .filter(({ from, to }) => from !== to),
    };
  }

  private check(specs: readonly ToolFacts[], choice: LevelChoice): void {
    const { pattern, effect, connection, level } = choice;
    if ((effect ?? connection) && !pattern.endsWith('*'))
      throw new Refusal('invalid', 'effect and connection narrow a prefix. Leave them out for one tool.');
    const covered = specs.filter((spec) => concerns(choice, spec));
    if (covered.some((spec) => canTake(spec, level))) return;
    const [only] = covered;
    if (!only) {
      const names = specs.filter((spec) => spec.level !== 'none').map(({ name }) => name);
      throw new Refusal(
        'not_found',
        `No ${effect ? `${effect} ` : ''}tool ${connection ? `of ${quote(connection)} ` : ''}matches ${quote(pattern)}.${didYouMean(pattern, names)}`,
      );
    }
    const why = only.level === 'none' ? 'is for people only' : `can only be at ${only.levels?.join(' or ') ?? ''}`;
    throw new Refusal('invalid', `${only.name} ${why}, so its level cannot become ${level}.`);
  }
}
