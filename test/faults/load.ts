import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Actor, TestWorkspace, type Answer, type TestPerson } from '@remit/testing';
import { Client, done } from './client.js';
import type { Deployment } from './deployment.js';
import { Dice } from './dice.js';
import type { Entry, Journal, Versioned } from './journal.js';

export const OBJECT = 'entry';
export const APP = 'ledger';

/** Few enough that the grant stays within its limit of waiting calls, however long the run. */
const LEFT_UNANSWERED = 20;

interface Outcomes {
  readonly outcomes: readonly Versioned[];
}

interface Applied {
  readonly status: string;
  readonly failure: string | null;
  readonly applied_by_call: string;
  readonly results: readonly [{ data: Versioned }, { data: Outcomes }];
}

const marksOf = (call: string, count: number): string[] =>
  Array.from({ length: count }, (_, place) => `${call}/${place}/${count}`);

const insertion = (marks: readonly string[]): object => ({ object: OBJECT, rows: marks.map((mark) => ({ mark })) });

/** Agents that write, propose and promote, and the people who answer them. All note in the journal what they are told. */
export class Load {
  private stopping = false;
  private parties: Promise<void>[] = [];

  private constructor(
    private readonly deployment: Deployment,
    private readonly journal: Journal,
    readonly owner: TestPerson,
    private readonly steward: TestPerson,
  ) {}

  static async prepare(deployment: Deployment, journal: Journal): Promise<Load> {
    const workspace = await TestWorkspace.create(deployment.runner);
    const { owner } = workspace;
    const dimensions = ['mark', 'note'].map((name) => ({ name, type: 'text' }));
    await owner.agent.ok('object_create', { name: OBJECT, dimensions });
    const load = new Load(deployment, journal, owner, await workspace.add('admin', undefined, '--steward'));
    const builder = load.onRunner(owner.console);
    done(await builder.change('app_create', { name: APP }));
    done(await builder.change('app_sql_run', { app: APP, sql: 'CREATE TABLE marks (mark TEXT)' }));
    return load;
  }

  start(seed: string): void {
    const { agent } = this.owner;
    const writer = (wire: 'REST' | 'MCP'): Parameters<Load['repeat']>[2] => {
      const client = this.anywhere(agent, wire);
      return (name, dice) => this.write(client, name, dice);
    };
    this.parties = Object.entries({
      ...{ restA: writer('REST'), restB: writer('REST'), mcpA: writer('MCP'), mcpB: writer('MCP') },
      held: (name: string, dice: Dice, round: number) => this.archive(name, dice, round),
      proposal: (name: string, dice: Dice, round: number) => this.propose(name, dice, round),
      release: (name: string, dice: Dice, round: number) => this.promote(name, dice, round),
      sql: (name: string) => this.writeInApp(name),
    }).map(([party, work]) => this.repeat(party, new Dice(`${seed} ${party}`), work));
  }

  /** Lets each party finish what it has begun. */
  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.all(this.parties);
  }

  private async repeat(
    party: string,
    dice: Dice,
    work: (name: string, dice: Dice, round: number) => Promise<void>,
  ): Promise<void> {
    for (let round = 1; !this.stopping; round++) {
      await work(`${party}-${round}`, dice, round).catch((error: unknown) => {
        this.journal.surprises.push(`${party}-${round}: ${String(error)}`);
      });
      await sleep(dice.below(200));
    }
  }

  private anywhere({ headers }: Actor, wire?: 'REST' | 'MCP'): Client {
    const replicas = this.deployment.apis.map(({ origin }) => new Actor(origin, headers));
    return new Client(replicas, this.journal, wire);
  }

  private onRunner(actor: Actor): Client {
    return new Client([actor], this.journal);
  }

  private noteMade(tool: string, correlationId: string, marks: readonly string[], made: readonly Versioned[]): Entry[] {
    assert.equal(made.length, marks.length);
    const entries = made.map(({ id }, place) => ({ id, version: 1, mark: marks[place] ?? '', note: null }));
    this.note(tool, correlationId, entries);
    return entries;
  }

  private note(tool: string, correlationId: string, entries: readonly Entry[]): void {
    this.journal.acknowledged.push({ tool, correlationId, made: entries });
    for (const entry of entries) this.journal.entries.set(entry.mark, entry);
  }

  private async insert(client: Client, name: string, count: number): Promise<Entry[]> {
    const marks = marksOf(name, count);
    const { data, correlationId } = done<Outcomes>(await client.change('record_bulk_insert', insertion(marks)));
    return this.noteMade('record_bulk_insert', correlationId, marks, data.outcomes);
  }

  private async write(client: Client, name: string, dice: Dice): Promise<void> {
    if (dice.below(4) === 0) return void (await this.insert(client, name, 2 + dice.below(40)));
    const marks = marksOf(name, 1);
    const made = done<Versioned>(await client.change('record_create', { object: OBJECT, values: { mark: marks[0] } }));
    for (const entry of this.noteMade('record_create', made.correlationId, marks, [made.data])) {
      for (let version = 2; version < 2 + dice.below(3); version++) {
        const values = { note: `version ${version}` };
        const { correlationId } = done(await client.change('record_update', { object: OBJECT, id: entry.id, values }));
        this.note('record_update', correlationId, [{ ...entry, ...values, version }]);
      }
    }
  }

  /** Has the owner answer a held call, and returns its result if they allowed it. */
  private async decide(agent: Client, { held, ...other }: Answer, allow: boolean): Promise<Answer | undefined> {
    assert(held, `A call at ask was not held: ${JSON.stringify(other)}`);
    const answer = allow ? 'allow' : 'deny';
    done(await this.anywhere(this.owner.console).change('held_answer', { id: held.id, answer }));
    this.journal.decisions.add(allow ? 'allowed' : 'denied');
    const outcome = await agent.outcomeOfHeld(held.id);
    if (!allow) assert.equal(outcome.error, 'denied');
    return allow ? outcome : undefined;
  }

  private async archive(name: string, dice: Dice, round: number): Promise<void> {
    const agent = this.anywhere(this.owner.agent);
    const entries = await this.insert(agent, name, 3);
    const ids = entries.map(({ id }) => id);
    const held = await agent.change('record_archive', { object: OBJECT, ids });
    if (round <= 4 * LEFT_UNANSWERED && round % 4 === 0) return this.journal.decisions.add('left unanswered');
    const allow = dice.below(4) > 0;
    if (allow) for (const id of ids) this.journal.allowed.add(id);
    const outcome = await this.decide(agent, held, allow);
    const archived = entries.map((entry) => ({ ...entry, version: 2 }));
    if (outcome) this.note('record_archive', done(outcome).correlationId, archived);
  }

  /** A proposal takes no key. If its answer is lost, the retry makes a twin, and only that one is approved. */
  private async propose(name: string, dice: Dice, round: number): Promise<void> {
    const [agent, steward] = [this.anywhere(this.owner.agent), this.anywhere(this.steward.console)];
    const marks = marksOf(name, 4);
    const [first, rest] = [marks.slice(0, 1), marks.slice(1)];
    const calls = [
      { tool: 'record_create', params: { object: OBJECT, values: { mark: first[0] } } },
      { tool: 'record_bulk_insert', params: insertion(rest) },
    ];
    const [automatic, approve] = [round % 2 === 0, dice.below(4) > 0];
    const draft = { calls, reason: name, apply_on_approval: automatic };
    const { id } = done<{ id: string }>(await agent.call('proposal_create', draft)).data;
    if (approve) this.journal.allowed.add(name);
    done(await steward.change('proposal_answer', { id, answer: approve ? 'approve' : 'reject' }));
    this.journal.decisions.add(approve ? 'approved' : 'rejected');
    if (!approve) return;

    const { data } = done<Applied>(
      await (automatic ? agent.call('proposal_wait', { id }) : agent.change('proposal_execute', { id })),
    );
    const applied = data.status === 'applied' ? data : await this.applied(agent, id);
    this.noteMade('record_create', applied.applied_by_call, first, [applied.results[0].data]);
    this.noteMade('record_bulk_insert', applied.applied_by_call, rest, applied.results[1].data.outcomes);
  }

  private async applied(agent: Client, id: string, waits = 5): Promise<Applied> {
    const { data } = done<Applied>(await agent.call('proposal_wait', { id }));
    if (data.status === 'applied') return data;
    assert(waits > 0 && data.failure === null, `An approved proposal is ${data.status}: ${String(data.failure)}`);
    return this.applied(agent, id, waits - 1);
  }

  /** Each release has a migration that logs its branch, and code that answers with its branch. */
  private async promote(branch: string, dice: Dice, round: number): Promise<void> {
    const [agent, on] = [this.onRunner(this.owner.agent), { app: APP, branch }];
    const files = {
      [`migrations/${String(round).padStart(4, '0')}_release.sql`]: `CREATE TABLE IF NOT EXISTS releases (branch TEXT);
        INSERT INTO releases VALUES ('${branch}');`,
      'src/index.ts': `export default { fetch: () => new Response('${branch}') };`,
    };
    done(await agent.change('app_branch_create', on));
    for (const [path, content] of Object.entries(files)) {
      done(await agent.change('app_file_write', { ...on, path, content }));
    }
    const { commit } = done<{ commit: string }>(await agent.change('app_preview', on)).data;
    const held = await agent.change('app_promote', on);
    const allow = round === 1 || dice.below(5) > 0;
    if (allow) {
      this.journal.allowed.add(branch);
      this.journal.emit('promoting');
    }
    const outcome = await this.decide(this.anywhere(this.owner.agent), held, allow);
    if (!outcome) return void done(await this.onRunner(this.owner.console).change('app_branch_close', on));
    const { data, correlationId } = done<{ id: string }>(outcome);
    this.journal.acknowledged.push({ tool: 'app_promote', correlationId, made: [{ id: data.id, version: 1 }] });
    this.journal.promoted.push({ branch, commit });
  }

  /** Each promotion moves production to a copy of its database, which must have these rows. */
  private async writeInApp(mark: string): Promise<void> {
    const sql = `INSERT INTO marks VALUES ('${mark}')`;
    const answer = await this.anywhere(this.owner.console).change('app_sql_run', { app: APP, sql });
    if (answer.error === 'outcome_unknown') return void this.journal.appRows.set(mark, 'in doubt');
    this.journal.acknowledged.push({ tool: 'app_sql_run', correlationId: done(answer).correlationId, made: [] });
    this.journal.appRows.set(mark, 'acknowledged');
    await sleep(200);
  }
}
