import { exampleId, Tool } from '@remit/kernel';
import { Awaiting, Execs, Resources, running, type Call, type Handler } from '@remit/pipeline';
import { OtherResult } from '../tool/tool.shapes.js';
import { ExecRef, noExec } from './exec.shapes.js';

@Tool({
  name: 'exec_wait',
  summary: "Wait up to 45 s for an exec to end, and get its call's own result or refusal, or else its progress.",
  effect: 'read',
  level: 'allow',
  levels: ['allow', 'deny'],
  permission: 'calls:follow',
  input: ExecRef,
  output: OtherResult,
  refuses: ['not_found', 'cancelled'],
  example: { id: exampleId('exec') },
})
export class WaitExecTool implements Handler<ExecRef, OtherResult> {
  constructor(
    private readonly execs: Execs,
    private readonly resources: Resources,
  ) {}

  /** Only the grant that made a call gets its result. */
  async run({ id }: ExecRef, call: Call): Promise<Awaiting> {
    const { person, grant } = call.caller;
    const exec = await this.execs.find(call.db, id);
    if (exec?.personId !== person.id || exec.grantId !== (grant?.id ?? null)) throw noExec(id);
    return new Awaiting(running(await this.resources.resume(exec, call), id, exec.progress));
  }
}
