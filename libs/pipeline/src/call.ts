import { Transaction, type Author, type Session, type Writer } from '@remit/database';
import { inPerson, type Caller, type Seat } from '@remit/identity';
import { IdSequence, newId, type Level } from '@remit/kernel';
import type { Admitted } from './admission.js';
import type { Concerns, Trace } from './audit/trace.js';
import { paceOf, Postponed } from './execs/long-work.js';

/** Nested calls can share a correlation id, and must not share the ids that they make. */
const seedOf = ({ nested, correlationId }: Trace): string => (nested ? newId() : correlationId);

/** What a tool's handler knows about the call that it serves. */
export class Call implements Writer {
  readonly caller: Caller;
  /** What the handler has added to the result of a dry run. */
  reported: object | undefined;
  /** True once the call has become the application of a proposal, whose own calls are overseen one by one. */
  approved = false;
  /** True once the handler has found that the call needs its person's word, whatever its level. */
  asking = false;
  /** The ids of objects from all of whose records the call takes something, without writing any of them. */
  swept: readonly string[] = [];
  private readonly trace: Trace;

  /** @param ids New ids derive from the approval, if there is or will be one. */
  constructor(
    private readonly admitted: Admitted,
    readonly db: Session,
    private readonly ids = new IdSequence(admitted.approval?.id ?? seedOf(admitted.trace)),
  ) {
    this.caller = admitted.caller;
    this.trace = admitted.trace;
  }

  /** The caller's place in the call's workspace. A tool with the permission `self` may have none. */
  get seat(): Seat {
    if (!this.admitted.seat) throw new Error(`${this.admitted.tool.name} needs a permission that implies a workspace.`);
    return this.admitted.seat;
  }

  get tx(): Transaction {
    if (!(this.db instanceof Transaction)) throw new Error(`${this.admitted.tool.name} is a read, and cannot write.`);
    return this.db;
  }

  get author(): Author {
    return this.trace;
  }

  /** The tool's level, or the one that rules give these arguments. */
  get level(): Level {
    return this.admitted.level;
  }

  /** Has the call held as if its tool were at ask. */
  ask(): void {
    this.asking = !inPerson(this.caller);
  }

  newId(): string {
    return this.ids.next();
  }

  /**
   * Says that the call may take longer than a client waits. Unless it runs as an exec already, this rolls it back and
   * makes it again as one, so call it before the work.
   */
  takesLong(): void {
    const pace = paceOf(this.tx);
    if (!pace) throw new Postponed();
    pace.begin();
  }

  /** Reports how far long work is, from 0 to 1. It is also where a cancellation stops the work. */
  progress(fraction: number): void {
    paceOf(this.tx)?.advance(fraction);
  }

  /** Adds a small report to the result of a dry run, such as the columns that an import found. */
  report(report: object): void {
    this.reported = report;
  }

  /** Names, for the audit trail, what the call is about. Pass only names of things that exist. */
  concerns(concerns: Concerns): void {
    this.trace.concerns = { ...this.trace.concerns, ...concerns };
  }

  /** Ties the call's audit row to the held call or proposal that it is about. */
  concernsApproval(id: string): void {
    this.trace.approvalId = id;
  }

  /** Says that all that the call goes on to write is this approved proposal's. */
  applies(proposalId: string): void {
    this.approved = true;
    this.concernsApproval(proposalId);
  }

  /** Files the call's audit row under a workspace that it has just made, or that it acts on from outside. */
  founded(workspaceId: string): void {
    this.trace.workspaceId = workspaceId;
  }

  /** Says, for the audit trail, how many records a read returned. Writes are counted by the version store. */
  returned(count: number): void {
    this.trace.affected = count;
  }
}
