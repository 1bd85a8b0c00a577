import { Doc, IsMap, Tool, type JsonObject } from '@remit/kernel';
import type { Router, ToolCall } from '@remit/pipeline';
import { IsOptional } from 'class-validator';
import { OtherResult, ToolRef } from './tool.shapes.js';

class CallTool extends ToolRef {
  @Doc("The tool's parameters, as tool_show describes them.") @IsOptional() @IsMap() readonly params?: JsonObject;
}

@Tool({
  name: 'tool_call',
  summary: "Call any tool by name. The level, permission and result are that tool's.",
  effect: 'execute',
  level: 'allow',
  levels: ['allow'],
  permission: 'self',
  openWorld: true,
  input: CallTool,
  output: OtherResult,
  refuses: ['unknown_tool'],
  example: { tool: 'record_create', params: { object: 'invoice', values: { number: 'INV-300' } } },
})
export class CallToolTool implements Router<CallTool> {
  route({ tool, params = {} }: CallTool): ToolCall {
    return { tool, params };
  }
}
