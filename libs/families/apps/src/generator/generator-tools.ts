import { ChangeModelTool } from './model/change-model.tool.js';
import { CreateModelTool } from './model/create-model.tool.js';
import { SearchModelsTool } from './model/search-models.tool.js';
import { ShowModelTool } from './model/show-model.tool.js';
import { ChangeNamespaceTool } from './namespace/change-namespace.tool.js';
import { CreateNamespaceTool } from './namespace/create-namespace.tool.js';
import { SearchNamespacesTool } from './namespace/search-namespaces.tool.js';
import { ShowNamespaceTool } from './namespace/show-namespace.tool.js';
import { ChangePageTool } from './page/change-page.tool.js';
import { CreatePageTool } from './page/create-page.tool.js';
import { SearchPagesTool } from './page/search-pages.tool.js';
import { ShowPageTool } from './page/show-page.tool.js';
import { AddPartTool } from './part/add-part.tool.js';
import { RemovePartTool } from './part/remove-part.tool.js';
import { ChangeScheduleTool } from './schedule/change-schedule.tool.js';
import { CreateScheduleTool } from './schedule/create-schedule.tool.js';
import { SearchSchedulesTool } from './schedule/search-schedules.tool.js';
import { ShowScheduleTool } from './schedule/show-schedule.tool.js';
import { ChangeWebhookTool } from './webhook/change-webhook.tool.js';
import { CreateWebhookTool } from './webhook/create-webhook.tool.js';
import { SearchWebhooksTool } from './webhook/search-webhooks.tool.js';
import { ShowWebhookTool } from './webhook/show-webhook.tool.js';

export const GENERATOR_TOOLS = [
  AddPartTool,
  RemovePartTool,
  CreateModelTool,
  ChangeModelTool,
  SearchModelsTool,
  ShowModelTool,
  CreateNamespaceTool,
  ChangeNamespaceTool,
  SearchNamespacesTool,
  ShowNamespaceTool,
  CreatePageTool,
  ChangePageTool,
  SearchPagesTool,
  ShowPageTool,
  CreateScheduleTool,
  ChangeScheduleTool,
  SearchSchedulesTool,
  ShowScheduleTool,
  CreateWebhookTool,
  ChangeWebhookTool,
  SearchWebhooksTool,
  ShowWebhookTool,
];
