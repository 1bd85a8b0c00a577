import { Doc, Tool, fingerprint } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean } from 'class-validator';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { requireRelease } from '../../release/releases.js';
import { named } from '../declarations.js';
import { NamedOnBranch, READ_REFUSALS } from '../generator.shapes.js';
import { AppModel, readModels } from './models.js';

class ShownModel extends AppModel {
  @Doc('Whether production has a model of this name.') @IsBoolean() readonly in_production!: boolean;
  @Doc('Whether that is declared as it is here.') @IsBoolean() readonly same_in_production!: boolean;
}

@Tool({
  name: 'app_model_show',
  summary: 'Show one model as a branch has it, and whether production runs it.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: NamedOnBranch,
  output: ShownModel,
  refuses: READ_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'ticket' },
})
export class ShowModelTool implements Handler<NamedOnBranch, ShownModel> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: NamedOnBranch, call: Call): Promise<ShownModel> {
    const snapshot = await this.snapshots.of(input, call);
    const { commit } = await requireRelease(call.db, snapshot.app.id);
    const [models, live] = await Promise.all([readModels(snapshot), readModels({ ...snapshot, head: commit })]);
    const model = named('model', input.name, models, ({ name, table }) => [name, table]);
    const twin = live.find(({ name }) => name === model.name);
    return { ...model, in_production: !!twin, same_in_production: !!twin && fingerprint(twin) === fingerprint(model) };
  }
}
