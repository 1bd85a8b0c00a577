import { Injectable } from '@nestjs/common';
import type { Transaction } from '@remit/database';
import { policyOf } from '@remit/identity';
import { Refusal, type Reply } from '@remit/kernel';
import { fingerprintOf, type Admitted } from './admission.js';
import type { Concerns } from './audit/trace.js';
import { Call } from './call.js';
import { Execs } from './execs/execs.js';
import { Outcomes } from './outcomes.js';
import { Resources } from './resources.js';

interface Remembered {
  readonly fingerprint: string;
  readonly concerns: Concerns;
  readonly reply: Reply;
}

/** A key belongs to its grant, or in the console to its person. */
const holderOf = ({ caller }: Admitted): string => caller.grant?.id ?? caller.person.id;

function storable({ tool }: Admitted, reply: Reply): Reply {
  const { shownOnce } = tool.spec;
  if (!shownOnce || reply.status !== 'done') return reply;
  return {
    ...reply,
    data: Object.fromEntries(Object.entries(reply.data).filter(([name]) => !shownOnce.includes(name))),
  };
}

@Injectable()
export class Idempotency {
  constructor(
    private readonly execs: Execs,
    private readonly outcomes: Outcomes,
    private readonly resources: Resources,
  ) {}

  /** The first reply to this key, if there was one. A concurrent call with the key waits here for that reply. */
  async recall(tx: Transaction, admitted: Admitted, key: string): Promise<Reply | undefined> {
    tx.lock(`key ${holderOf(admitted)} ${key}`);
    const first = await tx.first<Remembered>(
      `SELECT fingerprint, concerns, reply FROM idempotency_key
       WHERE workspace_id = $1 AND holder_id = $2 AND key = $3 AND expires_at > now()`,
      [tx.workspace, holderOf(admitted), key],
    );
    if (!first) return undefined;

    const same = first.fingerprint === fingerprintOf(admitted);
    if (await this.mayYetBeRefused(tx, first.reply)) {
      // A call that was refused frees its key, except that a retry must not ask again what a person denied.
      const outcome = await this.outcomes.current(tx, first.reply);
      const binding = (refusal: Refusal): boolean =>
        refusal.code === 'outcome_unknown' || (same && refusal.code === 'denied');
      if (outcome instanceof Refusal && !binding(outcome)) return undefined;
    }
    if (!same) throw new Refusal('key_reused', 'This idempotency key was used for a different call. Use a new key.');
    admitted.trace.concerns = first.concerns;
    await this.resources.check(first.concerns, new Call(admitted, tx));
    return first.reply;
  }

  /** Outside work that failed may have had effects, so its key stays bound. Other work applies all or nothing. */
  private async mayYetBeRefused(tx: Transaction, reply: Reply): Promise<boolean> {
    return reply.status === 'running'
      ? (await this.execs.find(tx, reply.exec.id))?.kind === 'postponed'
      : reply.status === 'held';
  }

  remember(tx: Transaction, admitted: Admitted, key: string, reply: Reply): void {
    tx.send(
      `INSERT INTO idempotency_key (workspace_id, holder_id, key, fingerprint, concerns, reply, expires_at)
       VALUES ($1, $2, $3, $4, $5, $6, now() + make_interval(days => $7))
       ON CONFLICT (workspace_id, holder_id, key) DO UPDATE SET
         (fingerprint, concerns, reply, expires_at) =
         (excluded.fingerprint, excluded.concerns, excluded.reply, excluded.expires_at)`,
      [
        tx.workspace,
        holderOf(admitted),
        key,
        fingerprintOf(admitted),
        JSON.stringify(admitted.trace.concerns),
        JSON.stringify(storable(admitted, reply)),
        policyOf(admitted.seat).idempotencyDays,
      ],
    );
  }
}
