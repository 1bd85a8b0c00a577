import { Command, CommandResult, planned, runCommand, type Machine } from '@remit/apps';
import type { Written } from '@remit/database';
import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { SOURCE_REF } from '../artifact/artifact.entity.js';
import { ARTIFACT_NAME, EXAMPLE_ARTIFACT } from '../artifact/artifact.shapes.js';
import { SOURCE_REFUSALS, SourceTool, type OnSource, type SourceJob } from './source-tool.js';

class RunArtifactCommand extends Command {
  @Doc(ARTIFACT_NAME) @IsName() readonly artifact!: string;
}

@Tool({
  name: 'artifact_command_run',
  summary:
    "Run a shell command in an artifact's sandbox, which has bun and reaches only the package registry. " +
    'The files that it changes are committed, unless a limit stops it.',
  effect: 'execute',
  level: 'allow',
  permission: 'artifacts:make',
  input: RunArtifactCommand,
  output: CommandResult,
  refuses: SOURCE_REFUSALS,
  example: { ...EXAMPLE_ARTIFACT, command: 'wc -w document.md' },
})
export class RunArtifactCommandTool extends SourceTool<RunArtifactCommand, CommandResult> {
  readonly sandboxed = true;

  protected describe({ command }: RunArtifactCommand, { artifact, head }: OnSource, call: Call): Written[] {
    return [planned(call, 'update', 'artifact', artifact.name, { commit: head, command })];
  }

  protected work(
    { input }: SourceJob<RunArtifactCommand>,
    on: OnSource & { machine: Machine },
    performance: Performance,
  ): Promise<CommandResult> {
    return runCommand(input, { ...on, ref: SOURCE_REF, workshop: on.machine.workshop(on.artifact) }, performance);
  }
}
