import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { VersionStore } from '@remit/database';
import { GroupDirectory } from '@remit/identity';
import { CHOSEN_LEVELS, didYouMean, holds, quote, Refusal, type Action } from '@remit/kernel';
import {
  ArgumentProbe,
  canTake,
  Catalogue,
  ObjectPort,
  Probe,
  Rule,
  Rules,
  testsIn,
  whyNotProposable,
  type Call,
} from '@remit/pipeline';
import type { SetRule, ShownRule } from './rule.shapes.js';

const RULES_PER_WORKSPACE = 500;

/** What every record has, and a revision's state does not. */
const BUILT_IN_COLUMNS = ['id', 'version', 'created_at', 'updated_at', 'created_by'];

type Target = Pick<Rule, 'tool' | 'objectId' | 'columns'>;
type Terms = Target & Pick<Rule, 'filter' | 'level' | 'stewards'>;

const invalid = (message: string): Refusal => new Refusal('invalid', message);

/** Changes a workspace's rules. A rule is known by its target and its filter, so setting it again replaces it. */
@Injectable()
export class RuleBook {
  constructor(
    private readonly rules: Rules,
    private readonly catalogue: Catalogue,
    private readonly port: ObjectPort,
    private readonly groups: GroupDirectory,
    private readonly versions: VersionStore,
  ) {}

  async list(call: Call): Promise<ShownRule[]> {
    const rules = await this.rules.of(call.seat);
    const designs = holds(call.seat.role, 'objects:design');
    const groups = await this.groups.all(call.db);
    const shown = await Promise.all(rules.map((rule) => this.show(call, rule, groups)));
    return designs ? shown : shown.map((rule) => ({ ...rule, where: null, object: null }));
  }

  async loosens(call: Call, given: SetRule): Promise<boolean> {
    const { terms, old } = await this.consider(call, given);
    const rank = (level: Rule['level']): number => CHOSEN_LEVELS.indexOf(level ?? 'ask');
    return rank(terms.level) < rank(old?.level ?? null);
  }

  async set(call: Call, given: SetRule): Promise<ShownRule> {
    const { terms, old } = await this.consider(call, given);
    if (old && isDeepStrictEqual({ ...old }, { ...old, ...terms })) return this.show(call, old);
    const rule = {
      ...terms,
      workspaceId: call.tx.workspace,
      id: old?.id ?? call.newId(),
      archived: false,
      version: (old?.version ?? 0) + 1,
    };
    return this.write(call, old ? 'update' : 'create', rule, old);
  }

  async archive(call: Call, id: string): Promise<ShownRule> {
    const old = (await this.locked(call)).find((rule) => rule.id === id);
    if (!old) throw new Refusal('not_found', `There is no rule ${id}. See tool_rule_search.`);
    return this.write(call, 'archive', { ...old, archived: true, version: old.version + 1 }, old);
  }

  private async write(call: Call, action: Action, rule: Rule, old: Rule | undefined): Promise<ShownRule> {
    await call.tx.orm.upsert(Rule, rule, ['workspaceId', 'id']);
    const shown = await this.show(call, rule);
    const { id, version, tool, objectId, filter, level, stewards } = rule;
    this.versions.append(call, { kind: 'rule' }, [
      {
        ...{ action, id, version, label: `on ${shown.tool ?? shown.object ?? 'an object'}` },
        before: old && { ...(await this.show(call, old)), id: null },
        after: rule.archived ? undefined : { ...shown, id: null },
        state: { tool, object: objectId, where: filter, level, stewards },
      },
    ]);
    return shown;
  }

  private async show(call: Call, rule: Rule, known?: readonly { id: string; name: string }[]): Promise<ShownRule> {
    const { id, tool, objectId, filter, level } = rule;
    const object = objectId === null ? undefined : await this.port.objects.describe(call, objectId);
    const group = (known ?? (await this.groups.all(call.db))).find((each) => each.id === rule.stewards);
    return { id, tool, object: object?.name ?? objectId, where: filter, level, stewards: group?.name ?? rule.stewards };
  }

  private locked({ tx }: Call): Promise<Rule[]> {
    tx.lock('rules');
    return this.rules.stored(tx);
  }

  private async consider(call: Call, given: SetRule): Promise<{ terms: Terms; old: Rule | undefined }> {
    const { tool, object, where, level, stewards } = given;
    if ((tool === undefined) === (object === undefined)) throw invalid('A rule takes either tool or object.');
    if ((level === undefined) === (stewards === undefined)) throw invalid('A rule takes either level or stewards.');
    const target =
      object === undefined ? await this.onTool(call, tool ?? '', given) : await this.onObject(call, object, given);
    const terms = {
      ...target,
      filter: where,
      level: level ?? null,
      stewards: stewards === undefined ? null : await this.stewardGroup(call, stewards),
    };

    const all = await this.locked(call);
    // A level and a steward group for the same calls are two rules, and so are two groups.
    const old = all.find(
      (rule) =>
        rule.tool === terms.tool &&
        rule.objectId === terms.objectId &&
        rule.stewards === terms.stewards &&
        isDeepStrictEqual([rule.filter, rule.columns], [where, terms.columns]),
    );
    if (!old && all.length >= RULES_PER_WORKSPACE) {
      throw new Refusal('too_large', `A workspace takes at most ${RULES_PER_WORKSPACE} rules. Archive some.`);
    }
    return { terms, old };
  }

  private async onTool({ seat }: Call, name: string, { where, level }: SetRule): Promise<Target> {
    const tool = await this.catalogue.findIn(seat.workspace, name);
    if (!tool) {
      const names = (await this.catalogue.of(seat.workspace)).map((each) => each.name);
      throw new Refusal('not_found', `There is no tool ${quote(name)}.${didYouMean(name, names)}`);
    }
    const { spec, router } = tool;
    if (router || spec.permission === 'proposals:follow' || (level ? !canTake(spec, level) : whyNotProposable(tool))) {
      throw invalid(`No rule can give ${name} ${level ? `the level ${level}` : 'stewards'}.`);
    }
    new ArgumentProbe(where, tool.ownSchema);
    return { tool: name, objectId: null, columns: {} };
  }

  private async onObject(call: Call, name: string, { where, level }: SetRule): Promise<Target> {
    const object = await this.port.objects.describe(call, name);
    if (!object) throw new Refusal('not_found', `There is no object ${quote(name)}. See object_search.`);
    if (level === 'allow')
      throw invalid('A rule on an object can only tighten: use ask or deny. For allow, name a tool.');
    const dimensions = new Map([...object.fields].filter(([, { column }]) => !BUILT_IN_COLUMNS.includes(column)));
    new Probe(where, dimensions);
    call.concerns({ object: object.name });
    const tested = testsIn(where);
    const columns = [...dimensions].flatMap(([field, { column }]) =>
      tested.has(field) ? [[field, column] as const] : [],
    );
    return { tool: null, objectId: object.id, columns: Object.fromEntries(columns) };
  }

  private async stewardGroup({ tx }: Call, reference: string): Promise<string> {
    const { id, name } = await this.groups.find(tx, reference);
    if ((await this.groups.people(tx, id)).length > 0) return id;
    throw invalid(`The group ${quote(name)} has no members, so nobody could approve. Add some with group_member_add.`);
  }
}
