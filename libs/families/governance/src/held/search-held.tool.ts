import { keywordSql, pageFrom, Params } from '@remit/database';
import { Passkeys } from '@remit/identity';
import {
  atLeast,
  Change,
  Default,
  Doc,
  IsId,
  IsListOf,
  IsMap,
  IsOneOf,
  IsTime,
  OrNull,
  PageOf,
  ROLES,
  Search,
  Tool,
} from '@remit/kernel';
import {
  APPROVAL_STATUSES,
  Approvals,
  Catalogue,
  ObjectPort,
  type ApprovalStatus,
  type Call,
  type Handler,
} from '@remit/pipeline';
import { IsBoolean, IsInt, IsOptional, IsString, Max, Min } from 'class-validator';
import { answersFor } from './held-calls.js';
import { HeldStatus } from './held.shapes.js';

const CHANGES_IN_LIST = 3;
const CHANGES_PER_PAGE = 20;

class SearchHeld extends Search {
  @Doc('Which calls. Default: waiting, or any if id is given.')
  @IsOptional()
  @IsOneOf([...APPROVAL_STATUSES, 'any'])
  readonly status?: ApprovalStatus | 'any';

  @Doc('One held call, with its parameters and a page of its diff.')
  @IsOptional()
  @IsId()
  readonly id?: string;

  @Doc(`With id: which ${CHANGES_PER_PAGE} changes of the diff.`)
  @Default(1)
  @IsInt()
  @Min(1)
  @Max(1_000_000)
  readonly diff_page!: number;
}

class HeldCall extends HeldStatus {
  @Doc('The page on which a person answers it.') @IsString() readonly url!: string;
  @Doc('The tool that was called.') @IsString() readonly tool!: string;
  @Doc('What that tool does.') @IsString() readonly tool_summary!: string;
  @Doc('What this call would do, in a few words made from its diff.') @IsString() readonly summary!: string;
  @Doc('The email address of the person behind the call.') @IsString() readonly person!: string;
  @Doc('The client that made it. Null for the console.') @IsString() @OrNull() readonly client!: string | null;
  @Doc('Its parameters, if id was given and they are open to you.') @IsMap() @OrNull() readonly params!: object | null;
  @Doc('How many things it would change.') @IsInt() readonly change_count!: number;
  @Doc('The first changes, or the page asked for.') @IsListOf(Change) readonly diff!: readonly Change[];
  @Doc('The role that must answer. Null: its own person.') @IsString() @OrNull() readonly answerer!: string | null;
  @Doc('Whether the caller may answer it.') @IsBoolean() readonly may_answer!: boolean;
  @Doc("Whether allowing it takes the caller's passkey.") @IsBoolean() readonly needs_passkey!: boolean;
  @Doc('Finds it in the audit trail.') @IsId() readonly correlation_id!: string;
  @Doc('When it was made.') @IsTime() readonly created_at!: string;
  @Doc('When it expires.') @IsTime() readonly expires_at!: string;
  @Doc('Who answered or withdrew it.') @IsString() @OrNull() readonly answered_by!: string | null;
  @Doc('When they did.') @IsTime() @OrNull() readonly answered_at!: string | null;
  @Doc('The reason that they gave.') @IsString() @OrNull() readonly answer_reason!: string | null;
  @Doc('Once allowed: queued, done or failed.') @IsString() @OrNull() readonly run_state!: string | null;
  @Doc('Why the allowed call was refused.') @IsString() @OrNull() readonly run_refusal!: string | null;
}

class HeldPage extends PageOf(HeldCall) {}

const STATUS = `CASE WHEN a.status = 'waiting' AND a.expires_at <= now() THEN 'expired' ELSE a.status END`;

function statusSql(status: ApprovalStatus | 'any', params: Params): string[] {
  if (status === 'any') return [];
  if (status === 'waiting') return [`a.status = 'waiting' AND a.expires_at > now()`];
  if (status === 'expired') return [`a.status IN ('waiting', 'expired') AND ${STATUS} = 'expired'`];
  return [`a.status = ${params.add(status)}`];
}

@Tool({
  name: 'held_search',
  summary: 'List the calls that wait for a person, newest first, each with what it would change.',
  effect: 'read',
  level: 'allow',
  permission: 'calls:follow',
  input: SearchHeld,
  output: HeldPage,
  refuses: [],
  example: {},
})
export class SearchHeldTool implements Handler<SearchHeld, HeldPage> {
  constructor(
    private readonly approvals: Approvals,
    private readonly catalogue: Catalogue,
    private readonly port: ObjectPort,
    private readonly passkeys: Passkeys,
  ) {}

  async run(search: SearchHeld, call: Call): Promise<HeldPage> {
    const { db, caller, seat } = call;
    const { id, diff_page, status = id ? 'any' : 'waiting' } = search;
    const [first, last] = id
      ? [(diff_page - 1) * CHANGES_PER_PAGE + 1, diff_page * CHANGES_PER_PAGE]
      : [1, CHANGES_IN_LIST];
    const params = new Params();
    const people = params.add(await answersFor(call), 'uuid[]');
    // An agent sees the calls that it made. A person sees those that they answer for, by name or by role.
    const roles = caller.grant ? [] : ROLES.filter((role) => atLeast(seat.role, role));
    const answersByRole = `a.answerer_role = ANY (${params.add(roles, 'text[]')})`;
    const ownGrant = caller.grant ? `AND a.grant_id = ${params.add(caller.grant.id)}` : '';
    // Another's parameters may hold values that are closed to the caller, and only a diff can be redacted.
    const readable = atLeast(seat.role, 'builder') ? 'true' : `p.id = (${people})[1] OR a.concerns->>'object' IS NULL`;

    const query = {
      select: `a.id, ${STATUS} AS status, a.tool, a.summary, p.email AS person, g.name AS client,
        ${id ? `CASE WHEN ${readable} THEN a.calls->0->'params' END` : 'NULL'} AS params, a.change_count,
        (SELECT coalesce(json_agg(change ORDER BY position), '[]') FROM approval_change
         WHERE workspace_id = a.workspace_id AND approval_id = a.id AND position BETWEEN ${first} AND ${last}) AS diff,
        a.answerer_role AS answerer,
        ${caller.grant ? 'false' : `(a.answerer_role IS NULL OR ${answersByRole})`} AS may_answer,
        a.correlation_id, a.created_at, a.expires_at, (SELECT email FROM person WHERE id = a.answered_by) AS answered_by,
        a.answered_at, a.answer_reason, x.state AS run_state, x.refusal->>'message' AS run_refusal`,
      from: `approval a LEFT JOIN person p ON p.id = a.person_id LEFT JOIN access_grant g ON g.id = a.grant_id
        LEFT JOIN exec x ON x.workspace_id = a.workspace_id AND x.id = a.id`,
      where: [
        `a.workspace_id = ${params.add(db.workspace)} AND a.kind = 'held'`,
        `((a.person_id = ANY (${people}) ${ownGrant}) OR ${answersByRole})`,
        ...(id ? [`a.id = ${params.add(id)}`] : []),
        ...statusSql(status, params),
        ...keywordSql(search.keyword, ['a.tool', 'a.summary', 'p.email', 'g.name'], params),
      ],
      orderBy: 'a.id DESC',
      params,
      skewed: true,
    };
    const page = await pageFrom<Omit<HeldCall, 'url' | 'tool_summary' | 'needs_passkey'>>(db, query, search);
    const hasPasskey = !caller.grant && (await this.passkeys.of(db, caller.person.id)).length > 0;
    const items = await Promise.all(
      page.items.map(async (row) => ({
        ...row,
        diff: await this.port.objects.redact(call, row.diff),
        url: this.approvals.urlOf({ id: row.id, kind: 'held' }),
        tool_summary: (await this.catalogue.findIn(seat.workspace, row.tool))?.spec.summary ?? '',
        needs_passkey: hasPasskey && row.answerer !== null,
      })),
    );
    return { ...page, items };
  }
}
