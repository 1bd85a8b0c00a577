import { Refusal } from '@remit/kernel';
import { DatabaseError } from 'pg';
import { QueryFailedError } from 'typeorm';

export const STATEMENT_SECONDS = 30;

const LOST = /^(08|53|57P|3D000|28)/;

/** Where PostgreSQL notices that a column's type changed while a statement waited. Elsewhere the fault is ours. */
const RETYPED = /^(RevalidateCachedQuery|transformAssignedExpr|select_common_type)$/;

export const unavailable = (): Refusal =>
  new Refusal('unavailable', 'The database cannot be reached, and nothing was applied. Try again shortly.');

export const busy = (): Refusal =>
  new Refusal('busy', 'Other calls hold what this one needs, and nothing was applied. Try again.');

export class Overloaded extends Refusal {
  constructor(what = 'more work waiting than the database can take') {
    super('rate_limited', `This workspace has ${what}, and nothing was applied. Make fewer calls at once.`);
  }
}

export class CommitInDoubt extends Refusal {
  constructor() {
    super(
      'outcome_unknown',
      'The database went away during the commit, so the call may have applied. ' +
        'Repeat it with the same idempotency key, or check before repeating it.',
    );
  }
}

/** The error underneath, if TypeORM wrapped one. */
function causeOf(error: unknown): unknown {
  return error instanceof QueryFailedError ? error.driverError : error;
}

/** Turns a driver's error into the refusal that it means, if it means one. */
export function explainDriverError(error: unknown): Error {
  if (!(error instanceof DatabaseError) || LOST.test(error.code ?? '')) return unavailable();
  switch (error.code) {
    case '55P03':
    case '40P01':
    case 'RM409':
      return busy();
    case '0A000':
    case '42804':
      return RETYPED.test(error.routine ?? '') ? busy() : error;
    case 'RM403':
      return new Refusal('forbidden', error.message);
    case '57014':
      return new Refusal(
        'too_large',
        `The query ran for more than ${STATEMENT_SECONDS} s. Narrow it, or add an index.`,
      );
    case '54000':
    case '54011':
      return new Refusal('too_large', `This is past what the database can store: ${error.message}.`);
    default:
      return error;
  }
}

/** The refusal that an error stands for, or nothing if it is a fault of ours. */
export function refusalIn(error: unknown): Refusal | undefined {
  const cause = causeOf(error);
  return cause instanceof Refusal ? cause : undefined;
}

/** Whether the database was away, locked or full. That says nothing of the work, which may be tried again. */
export function isPassing(error: unknown): boolean {
  const refusal = refusalIn(error);
  if (refusal instanceof Overloaded || refusal instanceof CommitInDoubt) return true;
  return refusal?.code === 'unavailable' || refusal?.code === 'busy';
}

/** The name of the unique index that an error reports as violated. */
export function violatedUniqueIndex(error: unknown): string | undefined {
  const cause = causeOf(error);
  return cause instanceof DatabaseError && cause.code === '23505' ? cause.constraint : undefined;
}
