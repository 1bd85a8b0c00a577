import { Module } from '@nestjs/common';
import { SandboxModule } from '@remit/sandbox';
import { SearchEventsTool } from './event/search-events.tool.js';
import { CancelExecTool } from './exec/cancel-exec.tool.js';
import { SearchExecsTool } from './exec/search-execs.tool.js';
import { WaitExecTool } from './exec/wait-exec.tool.js';
import { AnswerHeldTool } from './held/answer-held.tool.js';
import { CancelHeldTool } from './held/cancel-held.tool.js';
import { HeldCalls } from './held/held-calls.js';
import { SearchHeldTool } from './held/search-held.tool.js';
import { WaitHeldTool } from './held/wait-held.tool.js';
import { HISTORY_SERVICES, HISTORY_TOOLS } from './history/index.js';
import { AnswerProposalTool } from './proposal/answer-proposal.tool.js';
import { CreateProposalTool } from './proposal/create-proposal.tool.js';
import { Digests } from './proposal/digests.js';
import { ExecuteProposalTool } from './proposal/execute-proposal.tool.js';
import { ProposalDesk } from './proposal/proposal-desk.js';
import { ProposalViews } from './proposal/proposal-views.js';
import { SearchProposalsTool } from './proposal/search-proposals.tool.js';
import { ShowProposalTool } from './proposal/show-proposal.tool.js';
import { WaitProposalTool } from './proposal/wait-proposal.tool.js';
import { WithdrawProposalTool } from './proposal/withdraw-proposal.tool.js';
import { ArchiveRuleTool } from './rule/archive-rule.tool.js';
import { RuleBook } from './rule/rule-book.js';
import { SearchRulesTool } from './rule/search-rules.tool.js';
import { SetRuleTool } from './rule/set-rule.tool.js';
import { RunCodeTool } from './script/run-code.tool.js';
import { CallToolTool } from './tool/call-tool.tool.js';
import { LevelChanges } from './tool/level-changes.js';
import { SearchToolsTool } from './tool/search-tools.tool.js';
import { SetLevelTool } from './tool/set-level.tool.js';
import { ShowToolTool } from './tool/show-tool.tool.js';
import { Archiver } from './trail/archiver.js';
import { ExportAuditTool } from './trail/export-audit.tool.js';
import { Sealer } from './trail/sealer.js';

@Module({
  imports: [SandboxModule],
  providers: [
    ...[HeldCalls, LevelChanges],
    ...[CallToolTool, SearchToolsTool, SetLevelTool, ShowToolTool],
    ...[AnswerHeldTool, CancelHeldTool, SearchHeldTool, WaitHeldTool],
    ...[RuleBook, ArchiveRuleTool, SearchRulesTool, SetRuleTool],
    ...[Digests, ProposalDesk, ProposalViews, SearchProposalsTool, ShowProposalTool, WaitProposalTool],
    ...[AnswerProposalTool, CreateProposalTool, ExecuteProposalTool, WithdrawProposalTool],
    ...[CancelExecTool, RunCodeTool, SearchExecsTool, WaitExecTool],
    ...[Archiver, Sealer, ExportAuditTool, SearchEventsTool],
    ...HISTORY_SERVICES,
    ...HISTORY_TOOLS,
  ],
  exports: HISTORY_SERVICES,
})
export class GovernanceModule {}
