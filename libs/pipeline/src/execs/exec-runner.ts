import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, isPassing, Leases, Signals, type Transaction } from '@remit/database';
import { Authenticator, inPerson, type Caller, type Seat } from '@remit/identity';
import { Refusal, type Reply } from '@remit/kernel';
import { Access, unknownTool } from '../access.js';
import type { Approval } from '../approvals/approval.entity.js';
import { Approvals } from '../approvals/approvals.js';
import { Audit, refusalFor } from '../audit/audit.js';
import { Trace } from '../audit/trace.js';
import { Catalogue } from '../catalogue/catalogue.js';
import type { CataloguedTool } from '../catalogue/catalogued-tool.js';
import { metaOf } from '../effects/replies.js';
import { Gateway } from '../gateway.js';
import { GivenUp, NotTheRunner } from '../handler.js';
import { standingOf } from '../nested-calls.js';
import { Observation, type Ending } from '../observation.js';
import { Proposals } from '../proposals/proposals.js';
import { asProposer } from '../proposals/steps.js';
import type { ExecKey } from './exec-queue.js';
import type { Exec } from './exec.entity.js';
import { AlreadyEnded, Execs } from './execs.js';
import { LongWork } from './long-work.js';

/** How long an exec is tried again while the database is away or a lock is taken. */
const RETRY_MS = 10 * 60_000;
const RECORD_AGAIN_MS = 250;

interface Run {
  readonly exec: Exec;
  readonly approval: Approval | null;
  readonly tool: CataloguedTool;
  readonly caller: Caller;
  readonly seat: Seat;
  readonly trace: Trace;
}

/** Runs one exec as its requester, with the authority that they have now. */
@Injectable()
export class ExecRunner {
  constructor(
    private readonly database: Database,
    private readonly leases: Leases,
    private readonly signals: Signals,
    private readonly authenticator: Authenticator,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
    private readonly approvals: Approvals,
    private readonly proposals: Proposals,
    private readonly execs: Execs,
    private readonly longWork: LongWork,
    private readonly gateway: Gateway,
    private readonly audit: Audit,
    private readonly observation: Observation,
  ) {}

  /** Call it under the exec's lease. An exec that it leaves open is tried again. */
  async run({ workspace_id, id }: ExecKey): Promise<'for the runner' | undefined> {
    const db = this.database.reader(workspace_id);
    const exec = await this.execs.find(db, id);
    if (!exec || exec.endedAt) return;
    // Whoever began it may be alive, and about to take its lease back.
    if (exec.state === 'running' && !this.leases.settled) return;
    const trace = Trace.resuming(exec, exec.approvalId, this.catalogue.find(exec.tool));
    const ended = this.observation.observer?.exec(trace, exec);
    let ending: Ending = 'done';
    try {
      const { caller, seat } = await standingOf(this.authenticator, exec, exec.nested);
      const tool = await this.catalogue.findIn(seat.workspace, exec.tool);
      if (!tool) throw unknownTool(exec.tool);
      trace.calls(tool);
      const approval = exec.approvalId === null ? null : await this.approvals.find(db, exec.approvalId);
      const run = { exec, approval, tool, caller, seat, trace };
      if (exec.kind === 'outside') await this.runOutside(run);
      else if (exec.kind === 'postponed') await this.dispatch(run, exec.payload);
      else await (approval?.kind === 'proposal' ? this.runProposal(run) : this.runAllowed(run));
    } catch (error) {
      ending = error instanceof AlreadyEnded ? 'cancelled' : 'left_open';
      if (error instanceof AlreadyEnded) return;
      if (isPassing(error) && !(error instanceof GivenUp) && Date.now() - exec.createdAt.getTime() < RETRY_MS) {
        return error instanceof NotTheRunner ? 'for the runner' : undefined;
      }
      ending = refusalFor(error, exec.correlationId);
      await this.end(exec, trace, ending);
    } finally {
      ended?.(ending);
    }
    return undefined;
  }

  private async runAllowed(run: Run): Promise<void> {
    const { approval, tool } = run;
    const [pinned] = approval?.calls ?? [];
    if (approval?.status !== 'allowed' || pinned?.version !== tool.version) {
      throw new Refusal('stale', `${tool.name} has changed since the call was held. Make the call again.`);
    }
    await this.dispatch(run, pinned.params, approval);
  }

  private async dispatch(
    { exec, tool, caller, seat, trace }: Run,
    params: unknown,
    approval?: Approval,
  ): Promise<void> {
    await this.gateway.dispatch(
      { caller, tool: tool.name, params, workspace: seat.workspace.slug, execId: exec.id, approval },
      trace,
    );
  }

  /** The exec's result is that of the proposal's last call. */
  private async runProposal({ exec, caller, seat }: Run): Promise<void> {
    const apply = async (tx: Transaction): Promise<Reply> => {
      const approval = await this.approvals.lock(tx, exec.id);
      if (approval?.status !== 'allowed') throw new Refusal('cancelled', 'The proposal was withdrawn.');
      const proposal = await this.proposals.detailsOf(tx, approval);
      const authority = { proposer: caller, seat, correlationId: exec.correlationId };
      const last = (proposal.results ?? (await this.proposals.apply(tx, approval, proposal, authority))).at(-1);
      if (!last) throw new Error(`The proposal ${exec.id} has no calls.`);
      this.execs.concern(tx, exec.id, last.concerns);
      return last.reply;
    };
    await this.database.transaction(exec.workspaceId, (tx) => this.longWork.run(tx, exec.id, () => apply(tx)));
  }

  private async runOutside({ exec, approval, tool, caller, seat, trace }: Run): Promise<void> {
    await tool.handler.checkPlace?.();
    const proposed = approval?.kind === 'proposal';
    await this.access.authorize(proposed ? asProposer(caller) : caller, seat, tool);
    trace.authorized = proposed ? 'approved' : approval ? 'confirmed' : inPerson(caller) ? 'console' : 'standing';
    const progress = (fraction: number): Promise<void> =>
      this.withClaim(exec, (tx) => this.execs.advance(tx, exec.id, fraction));
    const cancelling = new AbortController();
    const unsubscribe = this.onEnded(exec, () => cancelling.abort(new AlreadyEnded()));
    const began = Date.now();
    try {
      await progress(0);
      const { signal } = cancelling;
      const data = await tool.handler.perform?.(exec.payload ?? {}, {
        execId: exec.id,
        author: trace,
        repeated: exec.state === 'running',
        caller,
        seat,
        progress,
        signal,
      });
      if (!data) throw new Error(`${tool.name} put work outside, and has no perform.`);
      await this.end(exec, trace, { status: 'done', data, meta: metaOf({ tool, trace, seat }) });
    } catch (error) {
      cancelling.signal.throwIfAborted();
      throw error;
    } finally {
      unsubscribe();
      this.execs.ran(exec, Date.now() - began);
    }
  }

  /** Hears of a cancellation, whichever replica took it. */
  private onEnded({ workspaceId, id }: Exec, listener: () => void): () => void {
    return this.signals.subscribe((signal) => {
      if (signal.topic !== 'missed' && signal.id !== id) return;
      this.execs.find(this.database.reader(workspaceId), id).then(
        (exec) => exec?.endedAt && listener(),
        // A `missed` signal follows the database's return.
        () => undefined,
      );
    });
  }

  /** Only this process knows how the work went, so it waits for a database that is away. */
  private async end(exec: Exec, trace: Trace, outcome: Reply | Refusal): Promise<void> {
    try {
      await this.withClaim(exec, (tx) => {
        this.execs.end(tx, exec.id, outcome);
        if (outcome instanceof Refusal) this.audit.commitWith(tx, trace, 'refused', outcome.code);
        else this.audit.commitWith(tx, trace, 'done');
      });
    } catch (error) {
      if (error instanceof AlreadyEnded) return;
      if (!isPassing(error)) throw error;
      await sleep(RECORD_AGAIN_MS);
      return this.end(exec, trace, outcome);
    }
  }

  private withClaim({ workspaceId, id }: Exec, work: (tx: Transaction) => void | Promise<void>): Promise<void> {
    return this.database.transaction(workspaceId, async (tx) => {
      await this.execs.claim(tx, id);
      await work(tx);
    });
  }
}
