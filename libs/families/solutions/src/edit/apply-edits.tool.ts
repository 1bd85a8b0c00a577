import { Doc, IsListOf, IsMap, quote, Refusal, Tool, type JsonObject } from '@remit/kernel';
import { Admission, Catalogue, Trace, type Admitted, type Call, type Handler } from '@remit/pipeline';
import { ArrayMaxSize, ArrayMinSize } from 'class-validator';
import { choices } from '../model/model.js';
import { EditRef, Name } from '../model/options.js';
import { EDIT, EDIT_REFUSALS, Staged, StagedTool, Staging, type Edited } from './staged-tool.js';

class NamedEdit {
  @Name('A staged tool, such as form_field_add.') readonly tool!: string;
  @Doc('Its parameters, without edit.') @IsMap() readonly params!: JsonObject;
}

class ApplyEdits extends EditRef {
  @Doc('In order.') @IsListOf(NamedEdit) @ArrayMinSize(1) @ArrayMaxSize(1000) readonly edits!: readonly NamedEdit[];
}

const isNamedEdit = (code: unknown): code is StagedTool => code instanceof StagedTool;

function blame(error: unknown, nth: number, tool: string): never {
  if (!(error instanceof Refusal)) throw error;
  const cause = error.message.replace(/^Nothing was staged\. /, '');
  throw new Refusal(error.code, `edits[${nth}] (${quote(tool)}) failed, so none was staged. ${cause}`);
}

@Tool({
  name: 'solution_edit_apply',
  summary: 'Staged. Many named edits in one call, all or none.',
  effect: 'execute',
  level: 'allow',
  permission: 'solutions:build',
  staged: true,
  input: ApplyEdits,
  output: Staged,
  refuses: [...EDIT_REFUSALS, 'unknown_tool', 'taken', 'in_use'],
  example: {
    ...EDIT,
    edits: [
      { tool: 'form_create', params: { name: 'feedback' } },
      { tool: 'form_field_add', params: { form: 'feedback', name: 'remark', type: 'textarea' } },
    ],
  },
})
export class ApplyEditsTool implements Handler<ApplyEdits, Staged> {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly admission: Admission,
    private readonly staging: Staging,
  ) {}

  async run({ edit, edits }: ApplyEdits, call: Call): Promise<Staged> {
    const trace = Trace.of(call.caller);
    const steps: (Admitted & { code: StagedTool })[] = [];
    for (const [nth, named] of edits.entries()) {
      steps.push(await this.admit(call, edit, named, trace).catch((error: unknown) => blame(error, nth, named.tool)));
    }
    const also = { tools: edits.map(({ tool }) => tool), asks: steps.some(({ level }) => level === 'ask') };
    return this.staging.stage(
      call,
      edit,
      (first, world) =>
        steps.reduce<Edited>(
          ({ model }, { code, tool, input }, nth) => {
            try {
              return { model: code.apply(model, { ...input, edit }, world).model };
            } catch (error) {
              return blame(error, nth, tool.name);
            }
          },
          { model: first },
        ),
      also,
    );
  }

  /** Each edit obeys the level and the rules that it would as a call of its own. */
  private async admit(
    { caller, seat }: Call,
    edit: string,
    { tool: name, params }: NamedEdit,
    trace: Trace,
  ): Promise<Admitted & { code: StagedTool }> {
    const tool = this.catalogue.find(name);
    const code = tool?.spec.staged ? tool.handler : undefined;
    if (!tool || !isNamedEdit(code)) {
      const known = this.catalogue.tools.flatMap((other) =>
        other.spec.staged && other.handler !== this ? other.name : [],
      );
      throw new Refusal('unknown_tool', `A batch takes only staged edits.${choices(name, known)}`);
    }
    const request = { caller, tool: name, params: { edit, ...params }, workspace: seat.workspace.slug };
    const admitted = await this.admission.admit(request, tool, trace);
    if (admitted.input.edit !== edit || admitted.dryRun || admitted.key !== undefined) {
      throw new Refusal(
        'invalid',
        'edit, dry_run and idempotency_key belong to the batch, and not to one of its edits.',
      );
    }
    if (admitted.stewards.length > 0)
      throw new Refusal('proposal_required', 'Stewards decide on this edit. Propose it by itself.');
    return { ...admitted, code };
  }
}
