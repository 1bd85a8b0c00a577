import type { Params } from '@remit/database';
import { atLeast } from '@remit/kernel';
import { APPROVAL_STATUSES, type ApprovalStatus, type Call } from '@remit/pipeline';
import type { ProposalStatus } from './proposal.shapes.js';

// Fragments over `a`, the approval; `p`, its proposal; and `x`, the exec that applies it on approval.

// A count leaves out the outer joins that it does not need.
export const PROPOSALS = `(SELECT * FROM approval WHERE kind = 'proposal') a
  LEFT JOIN proposal p ON p.workspace_id = a.workspace_id AND p.id = a.id
  LEFT JOIN exec x ON x.workspace_id = a.workspace_id AND x.id = a.id`;

const open = (a: string, p: string): string =>
  `(${a}.status IN ('waiting', 'allowed') AND ${p}.applied_by_call IS NULL AND ${a}.expires_at > now())`;

export const STATUS = `CASE
  WHEN p.applied_by_call IS NOT NULL THEN 'applied'
  WHEN a.status = 'cancelled' THEN 'withdrawn'
  WHEN a.status = 'denied' THEN CASE p.decisions->-1->>'answer' WHEN 'reject' THEN 'rejected' ELSE 'changes_requested' END
  WHEN a.status = 'expired' OR a.expires_at <= now() THEN 'expired'
  WHEN a.status = 'allowed' THEN 'approved'
  ELSE 'waiting' END`;

/** What an approval's own status can be in each case. Unlike the whole expression, it has an index. */
const STORED_AS: Record<ProposalStatus, readonly ApprovalStatus[]> = {
  waiting: ['waiting'],
  approved: ['allowed'],
  applied: APPROVAL_STATUSES,
  rejected: ['denied'],
  changes_requested: ['denied'],
  withdrawn: ['cancelled'],
  expired: ['waiting', 'allowed', 'expired'],
};

export const hasStatus = (status: ProposalStatus, params: Params): string =>
  `a.status = ANY (${params.add(STORED_AS[status], 'text[]')}) AND ${STATUS} = ${params.add(status)}`;

const EDITS = `c.workspace_id = a.workspace_id AND c.approval_id = a.id AND c.version > 1`;

/**
 * Someone else has written a version that the proposal would write. OFFSET keeps the planner from working that out
 * for all proposals at once, when a page needs it for a few.
 */
export const STALE = `(${open('a', 'p')} AND (x.refusal->>'error' IS NOT DISTINCT FROM 'stale' OR EXISTS (
  SELECT FROM approval_change c JOIN version v ON v.id = c.thing_id AND v.version = c.version WHERE ${EDITS} OFFSET 0)))`;

export const CONFLICTS = `CASE WHEN ${open('a', 'p')} THEN ARRAY(
  SELECT DISTINCT oa.id::text FROM approval_change c
  JOIN approval_change oc ON oc.thing_id = c.thing_id AND oc.version > 1 AND oc.approval_id <> c.approval_id
  JOIN approval oa ON oa.workspace_id = oc.workspace_id AND oa.id = oc.approval_id
  JOIN proposal op ON op.workspace_id = oa.workspace_id AND op.id = oa.id
  WHERE ${EDITS} AND ${open('oa', 'op')} ORDER BY 1 LIMIT 20) ELSE '{}' END`;

export const groupNames = (ids: string): string =>
  `ARRAY(SELECT name FROM member_group WHERE workspace_id = a.workspace_id AND id = ANY (${ids}) ORDER BY name)`;

/** A member's id as a person, steward duty and groups, each as SQL. */
export interface Judge {
  readonly person: string;
  readonly steward: string;
  readonly groups: string;
}

const among = ({ steward, groups }: Judge, named: string): string =>
  `CASE WHEN p.stewards = '{}' THEN ${steward} ELSE ${named} && ${groups} END`;

/** Proposed by this person, or by a service account that they are responsible for. */
export const sponsoredBy = ({ person }: Judge): string => `(a.person_id = ${person} OR EXISTS (
  SELECT FROM member account
  JOIN member keeper ON keeper.workspace_id = account.workspace_id AND keeper.id = account.responsible_id
  WHERE account.workspace_id = a.workspace_id AND account.person_id = a.person_id AND keeper.person_id = ${person}))`;

export const waitsFor = (judge: Judge): string =>
  `(a.status = 'waiting' AND a.expires_at > now() AND NOT ${sponsoredBy(judge)} AND ${among(judge, 'p.awaited')})`;

export const judgeOf = ({ caller, seat }: Call, params: Params): Judge => ({
  person: params.add(caller.person.id, 'uuid'),
  steward: params.add(seat.steward, 'boolean'),
  groups: params.add(seat.groups, 'uuid[]'),
});

export const stewardedBy = (judge: Judge): string => among(judge, 'p.stewards');

/** Its proposer and its stewards see a proposal, and admins and auditors see all. */
export function visibleTo({ db, seat }: Call, judge: Judge, params: Params): string {
  const seesAll = params.add(seat.auditor || atLeast(seat.role, 'admin'), 'boolean');
  return `a.workspace_id = ${params.add(db.workspace)}
    AND (a.person_id = ${judge.person} OR ${stewardedBy(judge)} OR ${seesAll})`;
}
