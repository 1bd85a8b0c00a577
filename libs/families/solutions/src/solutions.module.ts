import { Module } from '@nestjs/common';
import { GovernanceModule, HistoryParts } from '@remit/governance';
import { ObjectsModule, ObjectUsers } from '@remit/objects';
import { WorkspaceParts, WorkspacesModule } from '@remit/workspaces';
import { ApplyEditsTool } from './edit/apply-edits.tool.js';
import { Edits } from './edit/edits.js';
import { RemovePartTool } from './edit/remove-part.tool.js';
import { EditDriftTool, PreviewEditTool } from './edit/review.tools.js';
import { Staging } from './edit/staged-tool.js';
import { BeginEditTool, CommitEditTool, RollBackEditTool } from './edit/transaction.tools.js';
import { WorkingCopies } from './edit/working-copies.js';
import { PublishTool, SearchEnvironmentsTool, UnpublishTool } from './environment/publish.tools.js';
import {
  ArchiveVariableTool,
  CreateVariableTool,
  SearchVariablesTool,
  SetVariableTool,
} from './environment/variable.tools.js';
import {
  AddFieldTool,
  ConfigureFieldTool,
  MoveFieldTool,
  RemoveFieldTool,
  ReplaceFieldTool,
  SetFieldTool,
} from './form/field.tools.js';
import { AddSectionTool, AttachWorkflowTool, CreateFormTool, SetFormTool } from './form/form.tools.js';
import { ShowFieldTool, ShowFormTool } from './form/show.tools.js';
import { AddLookupTool, RemapFieldTool, WireFieldTool } from './form/wiring.tools.js';
import {
  AttachGridTool,
  ConfigureViewTool,
  CreateGridTool,
  CreateViewTool,
  RemoveViewTool,
  SetGridPermissionsTool,
  SetViewTool,
} from './grid/grid.tools.js';
import { ExportGridTool, QueryGridTool, TestGridTool } from './grid/query.tools.js';
import { DispatchActionTool } from './run/dispatch-action.tool.js';
import { AnswerRunTool, SearchRunsTool } from './run/run.tools.js';
import { Runner } from './run/runner.js';
import { Runs } from './run/runs.js';
import { StepCalls } from './run/step-calls.js';
import { Waker } from './run/waker.js';
import { FillFormTool, LookUpTool } from './runtime/form.tools.js';
import { ComputeFiguresTool, OpenSolutionTool } from './runtime/screen.tools.js';
import { Visits } from './runtime/visit.js';
import { MapScreensTool } from './screen/map-screens.tool.js';
import { GenerateScreensTool, SetUpCrudTool } from './screen/scaffold.tools.js';
import {
  RemoveScreenTool,
  RenameScreenTool,
  SetComponentTool,
  SetDrawerTool,
  SetScreenTool,
} from './screen/screen.tools.js';
import { Definitions } from './solution/definitions.js';
import { SearchSolutionsTool, ShowSolutionTool } from './solution/find.tools.js';
import { MapSolutionTool } from './solution/map-solution.tool.js';
import { ObjectGuard } from './solution/object-guard.js';
import { SolutionHistory } from './solution/solution-history.js';
import { SolutionViews } from './solution/solution-views.js';
import {
  ArchiveSolutionTool,
  CreateSolutionTool,
  RevertSolutionTool,
  SetFreezeTool,
  SetSolutionTool,
} from './solution/solution.tools.js';
import { Solutions } from './solution/solutions.js';
import { CreateWorkflowTool, SetActionPermissionsTool, WireActionTool } from './workflow/workflow.tools.js';

@Module({
  imports: [GovernanceModule, ObjectsModule, WorkspacesModule],
  providers: [
    ...[Definitions, Edits, ObjectGuard, Runner, Runs, SolutionHistory, SolutionViews, Solutions, Staging, StepCalls],
    ...[Visits, Waker, WorkingCopies],
    ...[ApplyEditsTool, RemovePartTool, PreviewEditTool, EditDriftTool, BeginEditTool, CommitEditTool],
    ...[RollBackEditTool, PublishTool, UnpublishTool, SearchEnvironmentsTool, CreateVariableTool, SetVariableTool],
    ...[ArchiveVariableTool, SearchVariablesTool, AddFieldTool, SetFieldTool, ConfigureFieldTool, MoveFieldTool],
    ...[RemoveFieldTool, ReplaceFieldTool, CreateFormTool, SetFormTool, AddSectionTool, AttachWorkflowTool],
    ...[ShowFormTool, ShowFieldTool, WireFieldTool, RemapFieldTool, AddLookupTool, CreateGridTool],
    ...[SetGridPermissionsTool, CreateViewTool, SetViewTool, ConfigureViewTool, RemoveViewTool, AttachGridTool],
    ...[QueryGridTool, ExportGridTool, TestGridTool, DispatchActionTool, SearchRunsTool, AnswerRunTool, FillFormTool],
    ...[LookUpTool, OpenSolutionTool, ComputeFiguresTool, MapScreensTool, SetUpCrudTool, GenerateScreensTool],
    ...[SetScreenTool, SetComponentTool, RenameScreenTool, RemoveScreenTool, SetDrawerTool, SearchSolutionsTool],
    ...[ShowSolutionTool, MapSolutionTool, CreateSolutionTool, SetSolutionTool, ArchiveSolutionTool],
    ...[RevertSolutionTool, SetFreezeTool, CreateWorkflowTool, WireActionTool, SetActionPermissionsTool],
  ],
})
export class SolutionsModule {
  constructor(
    solutions: Solutions,
    parts: WorkspaceParts,
    users: ObjectUsers,
    guard: ObjectGuard,
    history: HistoryParts,
    things: SolutionHistory,
  ) {
    parts.register('solutions', async (call) => (await solutions.visible(call)).length);
    users.register((call, change) => guard.check(call, change));
    history.finds('solutions/<name>', (call, name) => things.find(call, name));
  }
}
