import { Injectable } from '@nestjs/common';
import type { Session, Transaction } from '@remit/database';
import type { Caller, Seat } from '@remit/identity';
import { LIMITS, newId, Refusal, type Reply } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import type { Approval } from '../approvals/approval.entity.js';
import { Approvals, type Twin } from '../approvals/approvals.js';
import { unlessStale } from '../approvals/staleness.js';
import { Audit } from '../audit/audit.js';
import { metaOf } from '../effects/replies.js';
import type { ProposalDraft } from '../handler.js';
import { proposalRequired } from '../rules/oversight.js';
import { Proposal, type StepResult } from './proposal.entity.js';
import { Steps, whyNotProposable, type Seen } from './steps.js';

/** Stores proposals, and applies the approved ones. Who may decide is the governance family's concern. */
@Injectable()
export class Proposals {
  constructor(
    private readonly approvals: Approvals,
    private readonly steps: Steps,
    private readonly audit: Audit,
  ) {}

  detailsOf(db: Session, { workspaceId, id }: Pick<Approval, 'workspaceId' | 'id'>): Promise<Proposal> {
    return db.orm.findOneByOrFail(Proposal, { workspaceId, id });
  }

  /** Rehearses the calls and stores them with their diff, or joins the same request if it waits. Returns the id. */
  async open(admitted: Admitted, tx: Transaction, draft: ProposalDraft): Promise<string> {
    const { caller, seat, trace } = admitted;
    const place = { proposer: caller, workspace: seat?.workspace.slug ?? '' };
    const calls = await this.steps.pin(place, draft.calls);
    const rehearse = (id: string): Promise<Seen> =>
      this.steps.rehearse({ id, calls, ...place, correlationId: trace.correlationId }, tx);

    const { count, twins } = await this.approvals.waiting(tx, admitted, 'proposal');
    for (const twin of twins) {
      if (!(await this.stands(tx, twin, await rehearse(twin.id)))) continue;
      trace.approvalId = twin.id;
      return twin.id;
    }
    if (count >= LIMITS.waitingCallsPerGrant) {
      throw new Refusal('rate_limited', `${count} of your proposals wait already. Withdraw some, or await answers.`);
    }

    const id = newId();
    const { diff, stewards, asks } = await rehearse(id);
    await this.approvals.open(tx, admitted, { id, kind: 'proposal', calls, diff, reason: draft.reason });
    await tx.orm.insert(Proposal, {
      ...{ workspaceId: tx.workspace, id, stewards: [...stewards], awaited: [...stewards], decisions: [] },
      asks,
      applyOnApproval: draft.applyOnApproval,
      newObjects: diff.changes.flatMap(({ kind, action, label }) =>
        kind === 'object' && action === 'create' ? label : [],
      ),
      replaces: draft.replaces ?? null,
    });
    return id;
  }

  /** Makes a proposal of what a person did in the console to stewarded data. */
  async file(admitted: Admitted, tx: Transaction): Promise<Reply> {
    const { tool, input, trace } = admitted;
    if (whyNotProposable(tool)) throw proposalRequired(admitted);
    const id = await this.open(admitted, tx, { calls: [{ tool: tool.name, params: input }], applyOnApproval: true });
    trace.authorized = null;
    const next = `Nothing has been applied yet. It applies once stewards approve it; see proposal_wait with id ${id}.`;
    const url = this.approvals.urlOf({ id, kind: 'proposal' });
    return { status: 'held', held: { id, url }, meta: { ...metaOf(admitted), next } };
  }

  /** Applies an approved proposal, which the caller has locked. Each of its calls gets an audit row. */
  async apply(
    tx: Transaction,
    { id, calls, diffHash, workspaceId }: Approval,
    { stewards: approvers, asks: answered }: Proposal,
    { proposer, seat, correlationId }: { proposer: Caller; seat: Seat; correlationId: string },
  ): Promise<StepResult[]> {
    const script = { id, calls, proposer, workspace: seat.workspace.slug, correlationId };
    const covered = ({ stewards }: Seen): boolean => stewards.every((group) => approvers.includes(group));
    const { steps } = await unlessStale(async () => {
      const planned = (await this.steps.isPlanned(script)) ? await this.steps.rehearse(script, tx) : undefined;
      const played = await this.steps.play(script, tx);
      if (!covered(played) || !covered(planned ?? played)) throw new Refusal('stale', 'It now needs other stewards.');
      if ((planned ?? played).asks && !answered) throw new Refusal('stale', 'One of its calls is now at ask.');
      return (planned ?? played).diff.hash === diffHash ? played : undefined;
    }, `Make it again with proposal_create and replaces ${id}.`);

    for (const { trace, reply } of steps) this.audit.commitWith(tx, trace, reply.status);
    const results = steps.map(({ reply, concerns }) => ({ reply, concerns }));
    await tx.orm.update(Proposal, { workspaceId, id }, { results, appliedByCall: correlationId });
    return results;
  }

  /** Whether a proposal could still be applied, going by a new rehearsal. */
  private async stands(db: Session, twin: Twin, { diff, stewards, asks }: Seen): Promise<boolean> {
    const stored = await this.detailsOf(db, twin);
    const covered = stewards.every((group) => stored.stewards.includes(group)) && (stored.asks || !asks);
    return covered && diff.hash === twin.diffHash;
  }
}
