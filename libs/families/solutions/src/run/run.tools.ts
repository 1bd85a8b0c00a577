import { keywordSql, pageFrom, Params } from '@remit/database';
import { Doc, exampleId, IsId, IsOneOf, PageOf, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Maybe, MaybeOneOf, MaybeText, SearchInSolution } from '../model/options.js';
import { Visits } from '../runtime/visit.js';
import { ENVIRONMENTS, type Environment } from '../solution/solution.shapes.js';
import { builds } from '../solution/solutions.js';
import { RUN_STATUSES, RunSummary, type Run, type RunStatus } from './run.shapes.js';
import { mayAnswer, RUN_COLUMNS, Runs, summaryOf } from './runs.js';

const INBOXES = ['to_answer', 'mine'] as const;

class SearchRuns extends SearchInSolution {
  @Maybe('Only this run.', IsId()) readonly id?: string;
  @MaybeText('Only those with this workflow.') readonly workflow?: string;
  @Maybe('Only those about this record.', IsId()) readonly record?: string;
  @MaybeOneOf('Only those that stand so.', RUN_STATUSES) readonly status?: RunStatus;
  @MaybeOneOf('Only those in this one.', ENVIRONMENTS) readonly environment?: Environment;
  @MaybeOneOf('Only those that you may answer, or your other requests and notices.', INBOXES)
  readonly inbox?: (typeof INBOXES)[number];
}

class RunPage extends PageOf(RunSummary) {}

@Tool({
  name: 'workflow_run_search',
  summary:
    "List a solution's runs, newest first, with each step's outcome. Builders see all, and others those that concern them.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:open',
  input: SearchRuns,
  output: RunPage,
  refuses: ['not_found'],
  example: { solution: 'billing' },
})
export class SearchRunsTool implements Handler<SearchRuns, RunPage> {
  constructor(private readonly visits: Visits) {}

  async run(search: SearchRuns, call: Call): Promise<RunPage> {
    const { seat, caller, db } = call;
    const visit = await this.visits.open(call, search);
    const params = new Params();
    const [me, groups] = [params.add(caller.person.id, 'uuid'), params.add(seat.groups, 'uuid[]')];
    const toAnswer = `(r.status = 'waiting' AND coalesce(r.approvers = ANY (${groups}), false) AND r.person_id <> ${me})`;
    const involved = `(r.person_id = ${me} OR ${me} = ANY (r.audience))`;
    const whose = {
      to_answer: toAnswer,
      mine: `${involved} AND NOT ${toAnswer} AND (r.audience <> '{}' OR r.status = 'waiting' OR (r.status = 'failed' AND r.turn > 1))`,
      all: `(${String(builds(seat))} OR ${involved} OR ${toAnswer})`,
    };
    const { id, record: record_id, status, environment, workflow } = search;
    const equal = Object.entries({ solution_id: visit.solution.id, id, record_id, status, environment });
    const where = [
      whose[search.inbox ?? 'all'],
      ...equal.flatMap(([column, value]) => (value === undefined ? [] : `r.${column} = ${params.add(value)}`)),
      ...(workflow === undefined ? [] : [`${params.add(workflow)} = ANY (r.workflows)`]),
      ...keywordSql(search.keyword, ['r.action', 'r.label'], params),
    ];
    const query = {
      select: RUN_COLUMNS,
      from: 'workflow_run r',
      where,
      orderBy: 'r.id DESC',
      params,
      partial: !builds(seat),
    };
    const page = await pageFrom<Run>(db, query, search);
    return { ...page, items: page.items.map((run) => summaryOf(run, visit)) };
  }
}

const ANSWERS = ['approve', 'reject', 'cancel'] as const;

class AnswerRun {
  @Doc("The run's id.") @IsId() readonly id!: string;
  @Doc('Whoever triggered it, or a builder, may cancel it.')
  @IsOneOf(ANSWERS)
  readonly answer!: (typeof ANSWERS)[number];
  @MaybeText('Why.', 2000) readonly comment?: string;
}

class RunStanding {
  @Doc("The run's id.") @IsId() readonly id!: string;
  @Doc('Where it stands.') @IsOneOf(RUN_STATUSES) readonly status!: RunStatus;
}

@Tool({
  name: 'workflow_run_answer',
  summary: "Approve or reject a workflow's approval step, or cancel its run. Nobody answers their own.",
  effect: 'execute',
  level: 'none',
  permission: 'solutions:open',
  input: AnswerRun,
  output: RunStanding,
  refuses: ['not_found', 'stale'],
  example: { id: exampleId('run'), answer: 'cancel' },
})
export class AnswerRunTool implements Handler<AnswerRun, RunStanding> {
  constructor(private readonly runs: Runs) {}

  async run({ id, answer, comment }: AnswerRun, call: Call): Promise<RunStanding> {
    const { tx, seat, caller } = call;
    const { id: me, email: by } = caller.person;
    const run = await this.runs.find(tx, id);
    const oversees = run?.person_id === me || builds(seat);
    if (!run || !(oversees || mayAnswer(run, call) || run.steps.some(({ to }) => to?.includes(me)))) {
      throw new Refusal('not_found', `There is no run ${id} that concerns you.`);
    }
    const stale = new Refusal('stale', 'The run no longer waits for an approval.');
    if (run.status !== 'waiting' || run.approvers === null) throw stale;
    if (answer === 'cancel' ? !oversees : !mayAnswer(run, call)) {
      const who =
        answer === 'cancel'
          ? 'whoever triggered it, or a builder, may cancel'
          : 'another member of its group may answer';
      throw new Refusal('forbidden', `Only ${who} this run.`);
    }
    const next = await (answer === 'cancel'
      ? this.runs.cancel(tx, run, `Cancelled by ${by}${comment ? `: ${comment}` : '.'}`)
      : this.runs.resume(tx, run, { ...run.progress, answer: { approved: answer === 'approve', by, comment } }));
    if (!next) throw stale;
    return { id, status: next.status };
  }
}
