import { ClientAnswers } from './asking/client-answers.js';
import { Questions } from './asking/questions.js';
import { DirectCalls } from './direct-calls.js';
import { Listeners } from './listeners.js';
import { McpServers } from './mcp-servers.js';
import { McpController } from './mcp.controller.js';
import { Prompts } from './prompts.js';
import { ResourceReads } from './resources/resource-reads.js';
import { StoredSubscriptions } from './resources/stored-subscriptions.js';
import { Subscriptions } from './resources/subscriptions.js';
import { Results } from './results.js';
import { Stdio } from './stdio.js';
import { SummaryController } from './summary.controller.js';
import { ToolCalls } from './tool-calls.js';
import { ToolLists } from './tool-lists.js';

export const MCP_CONTROLLERS = [McpController, SummaryController];

export const MCP_PROVIDERS = [
  ...[McpServers, DirectCalls, ToolLists, ToolCalls, Results, Prompts, Listeners, Stdio],
  ...[Questions, ClientAnswers],
  ...[ResourceReads, Subscriptions, StoredSubscriptions],
];
