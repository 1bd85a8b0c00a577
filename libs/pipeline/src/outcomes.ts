import { Injectable } from '@nestjs/common';
import { Database, isPassing, Signals, type Session } from '@remit/database';
import { Person } from '@remit/identity';
import { Refusal, type Reply } from '@remit/kernel';
import type { Approval } from './approvals/approval.entity.js';
import { Approvals } from './approvals/approvals.js';
import { running } from './effects/replies.js';
import { Execs } from './execs/execs.js';
import type { Patience } from './request.js';

/** Signals wake a waiter at once. Looking again this often covers one that was lost. */
const RECHECK_MS = 5_000;

const idOf = (reply: Reply): string | undefined =>
  reply.status === 'held' ? reply.held.id : reply.status === 'running' ? reply.exec.id : undefined;

/** What has become of a call that did not end at once. Waiting holds no transaction and no connection. */
@Injectable()
export class Outcomes {
  private readonly sleepers = new Set<() => void>();
  private closing = false;

  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly approvals: Approvals,
    private readonly execs: Execs,
  ) {}

  /** The call's result or refusal if it has ended, and otherwise the handle of what it waits for now. */
  async current(db: Session, reply: Reply): Promise<Reply | Refusal> {
    const id = idOf(reply);
    if (id === undefined) return reply;
    if (reply.status === 'held') {
      const approval = await this.approvals.find(db, id);
      const refusal = approval && (await this.refusalOf(db, approval));
      if (refusal) return refusal.of(reply.meta.correlation_id);
      if (approval?.status !== 'allowed') return reply;
    }
    const exec = await this.execs.find(db, id);
    if (!exec) return reply;
    if (exec.refusal) return Refusal.from(exec.refusal);
    return exec.reply ? this.current(db, exec.reply) : running(reply.meta, id, exec.progress, exec.kind === 'approved');
  }

  /** Waits for the call to end, for as long as the transport's patience lasts. */
  async await(workspaceId: string, first: Reply, patience: Patience): Promise<Reply | Refusal> {
    const db = this.database.reader(workspaceId);
    const began = Date.now();
    let reply = first;
    let refusal: Refusal | undefined;
    let [looks, progress] = [0, -1];
    const look = async (): Promise<number> => {
      const outcome = await this.current(db, reply).catch((error: unknown) => this.despite(error, reply));
      if (outcome instanceof Refusal) {
        refusal = outcome;
        return 0;
      }
      const moved = idOf(outcome) !== idOf(reply);
      reply = outcome;
      if (reply.status === 'done') return 0;
      if (moved) return look();
      const left = began + (reply.status === 'held' ? patience.heldMs : patience.execMs) - Date.now();
      if (left > 0 && looks++ === 0 && reply.status === 'held') patience.onHeld?.(reply.held.url);
      if (reply.status === 'running' && reply.exec.progress > progress) {
        ({ progress } = reply.exec);
        patience.onProgress?.(progress);
      }
      return left;
    };
    await this.watch(() => idOf(reply), look, patience.signal?.());
    return refusal ?? reply;
  }

  /**
   * Looks at an approval or exec now, and again whenever it changes.
   * @param look Returns how many more milliseconds are worth waiting.
   */
  async watch(subject: () => string | undefined, look: () => Promise<number>, gone?: AbortSignal): Promise<void> {
    let wake = (): void => undefined;
    const rouse = (): void => wake();
    const unsubscribe = this.signals.subscribe(({ topic, id }) => {
      if (topic === 'missed' || id === subject()) wake();
    });
    this.sleepers.add(rouse);
    gone?.addEventListener('abort', rouse);
    try {
      for (;;) {
        // Armed before looking, so that a signal during the look is not missed.
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const left = await look();
        if (left <= 0 || gone?.aborted || this.closing) return;
        const timer = setTimeout(wake, Math.min(left, RECHECK_MS));
        await woken;
        clearTimeout(timer);
      }
    } finally {
      unsubscribe();
      this.sleepers.delete(rouse);
      gone?.removeEventListener('abort', rouse);
    }
  }

  /** Makes every waiting call return its handle, so that the server can stop. */
  releaseAll(): void {
    this.closing = true;
    for (const rouse of this.sleepers) rouse();
  }

  /** The call is stored and goes on whether or not we can see it, so an outage must not be reported as its end. */
  private despite(error: unknown, reply: Reply): Reply {
    if (isPassing(error)) return reply;
    throw error;
  }

  private async refusalOf(db: Session, approval: Approval): Promise<Refusal | undefined> {
    const status = this.approvals.statusOf(approval);
    if (status === 'waiting' || status === 'allowed') return undefined;
    if (status === 'expired') {
      return new Refusal(status, `Nobody answered by ${approval.expiresAt.toISOString()}. Make the call again.`);
    }
    const { email } = await db.orm.findOneByOrFail(Person, { id: approval.answeredBy ?? approval.personId });
    const reason = approval.answerReason ? ` Their reason: ${JSON.stringify(approval.answerReason)}.` : '';
    const when = approval.answeredAt?.toISOString() ?? '';
    const next = status === 'denied' ? ' Do not repeat it unless they ask you to.' : '';
    return new Refusal(
      status,
      `The call was ${status} by ${email} at ${when}, and nothing was applied.${reason}${next}`,
    );
  }
}
