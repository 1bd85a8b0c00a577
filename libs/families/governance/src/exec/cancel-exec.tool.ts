import { atLeast, exampleId, Refusal, Tool } from '@remit/kernel';
import { Audit, Catalogue, Execs, Trace, type Call, type Exec, type Handler } from '@remit/pipeline';
import { ExecRef, ExecStanding, noExec } from './exec.shapes.js';

/** An agent stops its own work. A person stops their agents' too, and an admin anyone's. */
const mayCancel = ({ caller: { grant, person, nested }, seat }: Call, exec: Exec): boolean =>
  grant ? exec.grantId === grant.id : exec.personId === person.id || (!nested && atLeast(seat.role, 'admin'));

@Tool({
  name: 'exec_cancel',
  summary: 'Stop an exec. No governed change is left half applied. One that has already ended keeps its state.',
  effect: 'execute',
  level: 'allow',
  levels: ['allow', 'deny'],
  permission: 'calls:follow',
  idempotent: true,
  input: ExecRef,
  output: ExecStanding,
  refuses: ['not_found'],
  example: { id: exampleId('exec') },
})
export class CancelExecTool implements Handler<ExecRef, ExecStanding> {
  constructor(
    private readonly execs: Execs,
    private readonly catalogue: Catalogue,
    private readonly audit: Audit,
  ) {}

  async run({ id }: ExecRef, call: Call): Promise<ExecStanding> {
    const { tx, caller } = call;
    const exec = await this.execs.lock(tx, id);
    if (!exec || !mayCancel(call, exec)) throw noExec(id);
    if (exec.endedAt) return { id, state: exec.state };
    this.execs.end(tx, id, new Refusal('cancelled', `${caller.person.email} cancelled the exec.`, exec.correlationId));
    this.audit.commitWith(
      tx,
      Trace.resuming(exec, exec.approvalId, await this.catalogue.findIn(call.seat.workspace, exec.tool)),
      'refused',
      'cancelled',
    );
    return { id, state: 'cancelled' };
  }
}
