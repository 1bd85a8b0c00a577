import { Doc, IsListOf, Refusal, type JsonObject } from '@remit/kernel';
import { ArrayMaxSize, ArrayMinSize } from 'class-validator';
import { StagedEdit, StagedTool, type Edited, type Params } from '../edit/staged-tool.js';
import { changed, unusedName, type Model } from '../model/model.js';
import { EditRef, MaybeFlag, MaybeMap, MaybeText, Name, Names, Text } from '../model/options.js';
import { groupIn, type World } from '../model/world.js';
import { MOST_STEPS } from './plan.js';
import { END, Step, type Action, type Workflow } from './workflow.shapes.js';

class CreateWorkflow extends EditRef {
  @Name('Its name.') readonly name!: string;
  @MaybeText('Its title.') readonly title?: string;
  @MaybeText('Makes each run be about one record of this object.') readonly object?: string;

  @Doc(
    'In order. Any text may have {{record.<dimension>}}, {{input.<field>}}, {{steps.<step>.<path>}}, ' +
      '{{variables.<name>}}, {{user.email}}, {{today}} or {{now}}.',
  )
  @IsListOf(Step)
  @ArrayMinSize(1)
  @ArrayMaxSize(MOST_STEPS)
  readonly steps!: readonly Step[];

  @MaybeFlag('Replace the workflow of this name.') readonly replace?: boolean;
}

@StagedEdit({
  name: 'workflow_create',
  summary:
    'Add a workflow of named steps. Each runs as a call of whoever triggered it, under their permissions and the levels.',
  input: CreateWorkflow,
  refuses: ['taken'],
  example: {
    name: 'write_off',
    object: 'invoice',
    steps: [
      { name: 'large', type: 'condition', where: { amount: { gt: 500 } }, otherwise: 'close' },
      { name: 'ask', type: 'approval', group: 'finance', message: 'Write off {{record.number}}?' },
      { name: 'close', type: 'update', values: { status: 'paid' } },
    ],
  },
})
export class CreateWorkflowTool extends StagedTool<CreateWorkflow> {
  protected edit(
    model: Model,
    { name: given, replace, steps: listed, ...head }: Params<CreateWorkflow>,
    world: World,
  ): Edited {
    const steps: Step[] = [];
    for (const step of listed) {
      if (step.name === END) throw new Refusal('invalid', `No step can be named "${END}", which stands for the end.`);
      const { type, group } = step;
      steps.push(
        changed<Step>(
          { name: '', type },
          { ...step, name: unusedName(steps, 'step', step.name), group: group && groupIn(world, group) },
        ),
      );
    }
    const name = replace ? model.get('workflow', given).name : model.unused('workflow', given);
    return {
      model: model.with(changed<Workflow>({ kind: 'workflow', name, steps }, head)),
      next: replace ? undefined : 'Have it run with form_workflow_attach or workflow_action_wire.',
    };
  }
}

class WireAction extends EditRef {
  @Text('The workflow. Empty takes it off a create, update or archive action.') readonly workflow!: string;
  @Name('The action. A new name makes one.') readonly action!: string;
  @MaybeText('Its label.') readonly label?: string;
  @MaybeText('A form that asks for its input.') readonly form?: string;
  @MaybeText('A question to answer before it runs.', 500) readonly confirm?: string;
  @MaybeMap('A filter for the records that it applies to.') readonly when?: JsonObject;
}

@StagedEdit({
  name: 'workflow_action_wire',
  summary: 'Have an action start a workflow, after any write of its own.',
  input: WireAction,
  example: { workflow: 'mark_paid', action: 'pay', label: 'Mark as paid', when: { status: { eq: 'open' } } },
})
export class WireActionTool extends StagedTool<WireAction> {
  protected edit(model: Model, { action: name, ...options }: Params<WireAction>): Edited {
    const old = model.find('action', name);
    if (old && old.does !== 'run' && options.form !== undefined && options.form !== old.form) {
      throw new Refusal('invalid', `${name} writes a record, and its form cannot change.`);
    }
    const base: Action = old ?? { kind: 'action', name: model.unused('action', name), does: 'run' };
    const object = base.does === 'run' ? (model.get('workflow', options.workflow).object ?? base.object) : base.object;
    return {
      model: model.with(changed(base, { ...options, object })),
      next: old ? undefined : "Offer it as a button with screen_component_set, or among a view's row_actions.",
    };
  }
}

class SetActionPermissions extends EditRef {
  @Name('The action.') readonly action!: string;
  @Names('The groups that may trigger it. With none, everyone may.') readonly groups!: readonly string[];
}

@StagedEdit({
  name: 'action_permissions_set',
  summary: "Say which groups may trigger an action. Its steps still need the person's own permissions.",
  level: 'ask',
  input: SetActionPermissions,
  example: { action: 'invoice_archive', groups: ['finance'] },
})
export class SetActionPermissionsTool extends StagedTool<SetActionPermissions> {
  protected edit(model: Model, { action, groups }: Params<SetActionPermissions>, world: World): Edited {
    return {
      model: model.with(changed(model.get('action', action), { groups: groups.map((group) => groupIn(world, group)) })),
    };
  }
}
