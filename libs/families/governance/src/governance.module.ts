import { Module } from '@nestjs/common';
import { SearchEventsTool } from './event/search-events.tool.js';
import { AnswerHeldTool } from './held/answer-held.tool.js';
import { CancelHeldTool } from './held/cancel-held.tool.js';
import { HeldCalls } from './held/held-calls.js';
import { SearchHeldTool } from './held/search-held.tool.js';
import { WaitHeldTool } from './held/wait-held.tool.js';
import { HISTORY_SERVICES, HISTORY_TOOLS } from './history/index.js';
import { CallToolTool } from './tool/call-tool.tool.js';
import { LevelChanges } from './tool/level-changes.js';
import { SearchToolsTool } from './tool/search-tools.tool.js';
import { SetLevelTool } from './tool/set-level.tool.js';
import { ShowToolTool } from './tool/show-tool.tool.js';
import { ToolIndex } from './tool/tool-index.js';

@Module({
  providers: [
    ...[HeldCalls, LevelChanges, ToolIndex],
    ...[CallToolTool, SearchToolsTool, SetLevelTool, ShowToolTool],
    ...[AnswerHeldTool, CancelHeldTool, SearchHeldTool, WaitHeldTool],
    SearchEventsTool,
    ...HISTORY_SERVICES,
    ...HISTORY_TOOLS,
  ],
  exports: HISTORY_SERVICES,
})
export class GovernanceModule {}
