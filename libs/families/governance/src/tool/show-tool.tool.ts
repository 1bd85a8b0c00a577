import { Doc, extensible, IsListOf, IsMap, Tool } from '@remit/kernel';
import { Access, Catalogue, unknownTool, type Call, type Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString } from 'class-validator';
import { summaryOf, ToolRef, ToolSummary } from './tool.shapes.js';

class ToolDetails extends ToolSummary {
  @Doc('Its version.') @IsInt() readonly version!: number;
  @Doc('The tool that supersedes it.') @IsOptional() @IsString() readonly replaced_by?: string;
  @Doc('The permission that it needs.') @IsString() readonly permission!: string;
  @Doc('The JSON Schema of its parameters.') @IsMap() readonly input_schema!: object;
  @Doc("The JSON Schema of its result's data.") @IsMap() readonly output_schema!: object;
  @Doc('The refusals to be ready for.') @IsListOf({ type: 'string' }) readonly refusals!: readonly string[];
  @Doc('Parameters of a sample call.') @IsMap() readonly example!: object;
  @Doc('For an operation: data such as it might return.') @IsOptional() @IsMap() readonly example_result?: object;
}

@Tool({
  name: 'tool_show',
  summary: "Show one tool's schemas, version, refusals and an example.",
  effect: 'read',
  level: 'allow',
  permission: 'calls:follow',
  input: ToolRef,
  output: ToolDetails,
  refuses: ['unknown_tool'],
  example: { tool: 'record_search' },
})
export class ShowToolTool implements Handler<ToolRef, ToolDetails> {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly access: Access,
  ) {}

  async run({ tool: name }: ToolRef, { caller, seat }: Call): Promise<ToolDetails> {
    const tool = await this.catalogue.findIn(seat.workspace, name);
    if (!tool) throw unknownTool(name);
    const level =
      (await this.access.sight(caller, seat))(tool)?.level ?? (await this.access.authorize(caller, seat, tool));
    return {
      ...summaryOf({ tool, level }),
      version: tool.version,
      replaced_by: tool.spec.replacedBy,
      permission: tool.spec.permission,
      input_schema: tool.inputSchema,
      output_schema: extensible(tool.outputSchema),
      refusals: tool.refusals,
      example: tool.spec.example,
      example_result: tool.exampleResult?.(),
    };
  }
}
