import { Injectable } from '@nestjs/common';
import { Database, RevisionCache, type Session, type Written } from '@remit/database';
import type { Seat } from '@remit/identity';
import { CHOSEN_LEVELS, Refusal, type JsonObject, type Level } from '@remit/kernel';
import type { Call } from '../call.js';
import type { CataloguedTool } from '../catalogue/catalogued-tool.js';
import { ObjectPort } from '../object-port.js';
import { ArgumentProbe } from './argument-probe.js';
import { Probe } from './probe.js';
import { Rule } from './rule.entity.js';

export interface Ruling {
  /** The strictest level among the rules that matched. */
  readonly level: Level | undefined;
  readonly stewards: readonly string[];
}

export const NO_RULING: Ruling = { level: undefined, stewards: [] };

/** What the matching rules ask for together. Levels bind tokens alone, and stewards bind everyone. */
export function rulingOf(matched: readonly Rule[], byToken: boolean): Ruling {
  const denying = byToken && matched.find(({ level }) => level === 'deny');
  if (denying) {
    throw new Refusal('forbidden', `The rule ${denying.id} denies this call to agents. See tool_rule_search.`);
  }
  return {
    level: byToken ? CHOSEN_LEVELS.findLast((level) => matched.some((rule) => rule.level === level)) : undefined,
    stewards: matched.flatMap(({ stewards }) => stewards ?? []),
  };
}

/** A workspace's rules, and whether one matches. A rule that cannot be evaluated takes its stricter outcome. */
@Injectable()
export class Rules {
  private readonly cache: RevisionCache<Rule[]>;

  constructor(
    private readonly database: Database,
    private readonly port: ObjectPort,
  ) {
    this.cache = new RevisionCache(database, (db) => this.stored(db));
  }

  of({ workspace }: Seat): Promise<readonly Rule[]> {
    return this.cache.get(workspace);
  }

  stored(db: Session): Promise<Rule[]> {
    return db.orm.find(Rule, { where: { workspaceId: db.workspace, archived: false }, order: { id: 'ASC' } });
  }

  async onArguments(seat: Seat, tool: CataloguedTool, input: JsonObject, byToken: boolean): Promise<Ruling> {
    const rules = await this.of(seat);
    if (rules.length === 0) return NO_RULING;
    const matched: Rule[] = [];
    for (const rule of rules) {
      if (rule.tool === tool.name && (await this.matchesArguments(rule, tool, input))) matched.push(rule);
    }
    return rulingOf(matched, byToken);
  }

  /** Whether any of the records matches, as it was or as it will be. */
  async matchesChanges(rule: Rule, call: Call, { subject, revisions }: Written): Promise<boolean> {
    const states = revisions.flatMap(({ action, state, previous }) =>
      action === 'create' ? [state] : [state, previous],
    );
    if (!states.every((state) => state !== undefined)) return true;
    try {
      const object = await this.port.objects.describe(call, subject.object?.id ?? '');
      const fields = [...(object?.fields.values() ?? [])];
      const named = Object.entries(rule.columns).flatMap(([name, column]) =>
        fields.filter((field) => field.column === column).map((field) => [name, field] as const),
      );
      const columns = Object.values(rule.columns);
      const rows = states.map((state) => Object.fromEntries(columns.map((column) => [column, state[column]])));
      return (await new Probe(rule.filter, new Map(named)).count(this.readerFor(rule), rows)) > 0;
    } catch {
      return true;
    }
  }

  private async matchesArguments(rule: Rule, tool: CataloguedTool, input: JsonObject): Promise<boolean> {
    const loosens = rule.level === 'allow';
    try {
      const { some, all } = await new ArgumentProbe(rule.filter, tool.ownSchema).test(this.readerFor(rule), input);
      return loosens ? all : some;
    } catch {
      return !loosens;
    }
  }

  /** Never the call's own transaction, which a value of the wrong type would abort. */
  private readerFor({ workspaceId }: Rule): Session {
    return this.database.reader(workspaceId);
  }
}
