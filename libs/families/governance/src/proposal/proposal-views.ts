import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { keywordSql, pageFrom, Params } from '@remit/database';
import { holds, Refusal, type Change, type Page, type Search } from '@remit/kernel';
import {
  Approvals,
  ObjectPort,
  Resources,
  SHOWN_CHANGES,
  type Approval,
  type Call,
  type PinnedCall,
  type Proposal,
  type StepResult,
} from '@remit/pipeline';
import {
  CONFLICTS,
  groupNames,
  hasStatus,
  judgeOf,
  PROPOSALS,
  STALE,
  STATUS,
  visibleTo,
  waitsFor,
  type Judge,
} from './proposal-sql.js';
import {
  CHANGES_PER_PAGE,
  type ProposalDetails,
  type ProposalStatus,
  type ProposalSummary,
  type ShownResult,
} from './proposal.shapes.js';

export interface ProposalQuery extends Search {
  readonly status?: ProposalStatus;
  readonly waiting_for_me?: boolean;
}

interface Stored extends Omit<ProposalDetails, 'url' | 'calls' | 'results' | 'diff_pages'> {
  readonly calls: readonly PinnedCall[];
  readonly results: readonly StepResult[] | null;
  readonly grant_id: string | null;
  readonly new_objects: readonly string[];
  readonly has_records: boolean;
}

export const noProposal = (id: string): Refusal =>
  new Refusal('not_found', `There is no proposal ${id} for you. See proposal_search.`);

const FROM = `${PROPOSALS} LEFT JOIN person who ON who.id = a.person_id LEFT JOIN access_grant g ON g.id = a.grant_id`;

const summaryColumns = (judge: Judge): string => `a.id, ${STATUS} AS status, a.summary, a.reason, who.email AS person,
  g.name AS client, a.change_count, ${groupNames('p.stewards')} AS stewards, ${groupNames('p.awaited')} AS waiting_for,
  ${waitsFor(judge)} AS waiting_for_me, a.person_id = ${judge.person} AS mine, p.apply_on_approval, ${STALE} AS stale,
  ${CONFLICTS} AS conflicts, CASE WHEN p.applied_by_call IS NULL THEN x.refusal->>'error' END AS failure,
  a.created_at, a.expires_at`;

const CHANGES = 'FROM approval_change WHERE workspace_id = a.workspace_id AND approval_id = a.id';

/** Proposals as one caller may see them. */
@Injectable()
export class ProposalViews {
  constructor(
    private readonly approvals: Approvals,
    private readonly port: ObjectPort,
    private readonly resources: Resources,
  ) {}

  async search(call: Call, query: ProposalQuery): Promise<Page<ProposalSummary>> {
    const { status, waiting_for_me, keyword } = query;
    const params = new Params();
    const judge = judgeOf(call, params);
    const where = [
      visibleTo(call, judge, params),
      ...(status ? [hasStatus(status, params)] : []),
      ...(waiting_for_me ? [waitsFor(judge)] : []),
      ...keywordSql(keyword, ['a.summary', 'a.reason', 'who.email', 'g.name'], params),
    ];
    const list = {
      select: summaryColumns(judge),
      from: FROM,
      where,
      params,
      orderBy: waiting_for_me ? 'a.id' : 'a.id DESC',
      skewed: true,
    };
    const page = await pageFrom<Omit<ProposalSummary, 'url'>>(call.db, list, query);
    return { ...page, items: page.items.map((row) => ({ ...row, url: this.urlOf(row.id) })) };
  }

  async show(call: Call, id: string, page = 1): Promise<ProposalDetails> {
    const { calls, results, diff, grant_id, new_objects, has_records, ...shown } = await this.stored(call, id, page);
    const { caller, seat } = call;
    const madeIt = shown.mine && (!caller.grant || caller.grant.id === grant_id);
    // Parameters cannot be redacted field by field, so those about records go only to people who reach all records.
    const aboutRecords = has_records || calls.some(({ params }) => 'object' in params);
    const seesParams = shown.mine || !aboutRecords || holds(seat.role, 'objects:design');
    call.concernsApproval(id);
    return {
      ...shown,
      url: this.urlOf(id),
      calls: calls.map(({ tool, params }) => ({ tool, params: seesParams ? params : null })),
      diff: await this.redacted(call, diff, shown.status === 'applied' ? [] : new_objects),
      diff_pages: Math.ceil(Math.min(shown.change_count, SHOWN_CHANGES) / CHANGES_PER_PAGE),
      results: await Promise.all((results ?? []).map((result) => this.resultFor(call, result, madeIt))),
    };
  }

  /** Whether none of the values that a proposal would change is closed to the caller. */
  async seesWhole(call: Call, { id, changeCount }: Approval, { newObjects }: Proposal): Promise<boolean> {
    if (holds(call.seat.role, 'objects:design')) return true;
    if (changeCount > SHOWN_CHANGES) return false;
    const rows = await call.db.rows<{ change: Change }>(
      'SELECT change FROM approval_change WHERE workspace_id = $1 AND approval_id = $2 ORDER BY position',
      [call.db.workspace, id],
    );
    const diff = rows.map(({ change }) => change);
    const shown = await this.redacted(call, diff, newObjects);
    return shown.every(({ fields }, index) => isDeepStrictEqual(fields, diff[index]?.fields));
  }

  private async stored(call: Call, id: string, page: number): Promise<Stored> {
    const params = new Params();
    const judge = judgeOf(call, params);
    const skipped = params.add((page - 1) * CHANGES_PER_PAGE, 'integer');
    const found = await call.db.first<Stored>(
      `SELECT ${summaryColumns(judge)}, a.calls, a.grant_id, a.correlation_id, p.results, p.new_objects,
         p.applied_by_call, p.replaces,
         (SELECT id FROM proposal WHERE replaces = a.id ORDER BY id DESC LIMIT 1) AS replaced_by,
         a.change_count > ${SHOWN_CHANGES} OR EXISTS (SELECT ${CHANGES} AND change->'object' IS NOT NULL) AS has_records,
         (SELECT coalesce(json_agg(change ORDER BY position), '[]') ${CHANGES}
          AND position BETWEEN ${skipped} + 1 AND ${skipped} + ${CHANGES_PER_PAGE}) AS diff,
         (SELECT coalesce(json_agg(json_build_object(
            'person', (SELECT email FROM person WHERE id = (d->>'personId')::uuid),
            'answer', d->'answer', 'reason', d->'reason', 'at', d->'at')), '[]')
          FROM json_array_elements(p.decisions) d) AS decisions
       FROM ${FROM} WHERE ${visibleTo(call, judge, params)} AND a.id = ${params.add(id)}`,
      params.values,
    );
    if (!found) throw noProposal(id);
    return found;
  }

  /** An object that only the proposal would make has no permissions yet, and its records hold only what was proposed. */
  private async redacted(call: Call, diff: readonly Change[], newObjects: readonly string[]): Promise<Change[]> {
    const { objects } = this.port;
    const unmade = new Set<string | undefined>();
    for (const name of newObjects) if (!(await objects.describe(call, name))) unmade.add(name);
    const redacted = await objects.redact(call, diff);
    return redacted.map((change, index) => (unmade.has(change.object) ? (diff[index] ?? change) : change));
  }

  private async resultFor(call: Call, { reply, concerns }: StepResult, madeIt: boolean): Promise<ShownResult> {
    const reaches = (): Promise<boolean> =>
      this.resources.check(concerns, call).then(
        () => true,
        () => false,
      );
    return {
      tool: reply.meta.tool,
      data: reply.status === 'done' && madeIt && (await reaches()) ? reply.data : null,
      exec: reply.status === 'running' ? reply.exec.id : null,
    };
  }

  private urlOf(id: string): string {
    return this.approvals.urlOf({ id, kind: 'proposal' });
  }
}
