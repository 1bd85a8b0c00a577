import type { Type } from '@nestjs/common';
import { CompareVersionsTool } from './compare-versions.tool.js';
import { HistoryParts } from './history-parts.js';
import { History } from './history.js';
import { SearchVersionsTool } from './search-versions.tool.js';
import { SetUpHistory } from './set-up-history.js';
import { ShowVersionTool } from './show-version.tool.js';
import { UndoChangeTool } from './undo-change.tool.js';

export * from './history-parts.js';
export * from './history.js';
export { Left } from './undo.shapes.js';

/** The services that other families use. */
export const HISTORY_SERVICES: Type[] = [History, HistoryParts, SetUpHistory];

export const HISTORY_TOOLS: Type[] = [CompareVersionsTool, SearchVersionsTool, ShowVersionTool, UndoChangeTool];
