import { changesBetween, History, HistoryParts, uriOf } from '@remit/governance';
import { Doc, FieldChange, IsListOf, PageOf, pageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EditRef, IsEdit, Names, Text } from '../model/options.js';
import { changesOf, PartChange } from '../model/outline.js';
import { Definitions } from '../solution/definitions.js';
import { differencesOf, Solutions } from '../solution/solutions.js';
import { Edits } from './edits.js';
import { EDIT } from './staged-tool.js';
import { WorkingCopies } from './working-copies.js';

const OF_AN_EDIT = {
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  refuses: ['not_found', 'expired'],
  example: EDIT,
} as const;

class PreviewEdit extends Search {
  @IsEdit() readonly edit!: string;
}

class Preview extends PageOf(PartChange) {}

@Tool({
  ...OF_AN_EDIT,
  name: 'solution_edit_preview',
  summary: 'Show what an edit has staged as a readable diff, part by part.',
  input: PreviewEdit,
  output: Preview,
  whenCut: 'Ask again with a smaller per_page.',
})
export class PreviewEditTool implements Handler<PreviewEdit, Preview> {
  constructor(
    private readonly solutions: Solutions,
    private readonly edits: Edits,
    private readonly copies: WorkingCopies,
  ) {}

  async run(input: PreviewEdit, call: Call): Promise<Preview> {
    const [{ edit }, { reach, groups }] = await Promise.all([
      this.edits.toRead(call, input.edit),
      this.solutions.world(call),
    ]);
    const [base, model] = await Promise.all([this.copies.base(call.db, edit), this.copies.model(call.db, edit, reach)]);
    return pageOf(changesOf(model.since(base.model(reach)), groups), input, ({ kind, name }) => `${kind} ${name}`);
  }
}

class SourceChange {
  @Text('The object or view.') readonly name!: string;
  @Doc('What differs.') @IsListOf(FieldChange) readonly fields!: readonly FieldChange[];
}

class Drift {
  @Doc('The parts that others have changed.') @IsListOf(PartChange) readonly solution!: readonly PartChange[];
  @Doc('The objects and views that it uses.') @IsListOf(SourceChange) readonly objects!: readonly SourceChange[];
  @Names('What would make the commit stale.') readonly conflicts!: readonly string[];
}

@Tool({
  ...OF_AN_EDIT,
  name: 'solution_edit_drift',
  summary: 'Show what has changed in the stored solution, or in the objects that it uses, since an edit began.',
  input: EditRef,
  output: Drift,
})
export class EditDriftTool implements Handler<EditRef, Drift> {
  constructor(
    private readonly solutions: Solutions,
    private readonly definitions: Definitions,
    private readonly edits: Edits,
    private readonly copies: WorkingCopies,
    private readonly things: HistoryParts,
    private readonly history: History,
  ) {}

  async run(input: EditRef, call: Call): Promise<Drift> {
    const { db } = call;
    const [taken, world] = await Promise.all([this.edits.toRead(call, input.edit), this.solutions.world(call)]);
    const { edit, solution } = taken;
    const [base, now, { definition, conflicts }] = await Promise.all([
      this.copies.base(db, edit),
      this.definitions.of(db, solution.id, solution),
      this.copies.merged(db, taken, world),
    ]);
    const moved = await db.rows<{ id: string; kind: string; first: number }>(
      `SELECT id, kind, min(version) AS first FROM version WHERE id = ANY ($1) AND at > $2 AND version > 1
       GROUP BY id, kind ORDER BY id`,
      [[...definition.sources], edit.began_at],
    );
    const objects = moved.map(async ({ id, kind, first }) => {
      const thing = await this.things.open(call, uriOf(`${kind}s`, id));
      const [then, latest] = [
        await this.history.find(db, id, { version: first - 1 }),
        await this.history.find(db, id, {}),
      ];
      return { name: String(latest.state.name), fields: changesBetween(thing, then, latest) };
    });
    const parts = changesOf(differencesOf(base, now, world.reach), world.groups);
    return { solution: parts, objects: await Promise.all(objects), conflicts: conflicts.slice(0, 100) };
  }
}
