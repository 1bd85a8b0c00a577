import { Injectable } from '@nestjs/common';
import { Runner, type Machine, type Snapshot } from '@remit/apps';
import { Database, type Written } from '@remit/database';
import { Outside, type Call, type Handler, type Performance } from '@remit/pipeline';
import type { Artifact } from '../artifact/artifact.entity.js';
import type { OfArtifact } from '../artifact/artifact.shapes.js';
import { Artifacts, isArchived } from '../artifact/artifacts.js';
import { Sources } from './sources.js';

export const SOURCE_REFUSALS = ['no_artifact', 'saving', 'busy'] as const;

/** An artifact's source, as it stands. */
export interface OnSource extends Snapshot {
  readonly artifact: Artifact;
}

export interface SourceJob<Input> {
  readonly input: Input;
  readonly id: string;
  /** The latest commit when the call was made. */
  readonly commit: string;
}

/** A tool that works on one artifact's source, while no other does. */
@Injectable()
export abstract class SourceTool<Input extends OfArtifact, Output extends object> implements Handler<
  Input,
  Output,
  SourceJob<Input>
> {
  constructor(
    protected readonly artifacts: Artifacts,
    protected readonly database: Database,
    private readonly sources: Sources,
    private readonly runner: Runner,
  ) {}

  /** What a dry run or an approver is shown. */
  protected abstract describe(input: Input, on: OnSource, call: Call): Written[] | Promise<Written[]>;

  protected abstract work(
    job: SourceJob<Input>,
    on: OnSource & { readonly machine: Machine },
    performance: Performance,
  ): Promise<Output>;

  async plan(input: Input, call: Call): Promise<Written[]> {
    return this.describe(input, await this.admit(input, call), call);
  }

  async run(input: Input, call: Call): Promise<Outside<SourceJob<Input>>> {
    const { artifact, head } = await this.admit(input, call);
    return new Outside({ input, id: artifact.id, commit: head });
  }

  checkPlace(): Promise<unknown> {
    return this.runner.machine();
  }

  async perform(job: SourceJob<Input>, performance: Performance): Promise<Output> {
    const machine = await this.runner.machine();
    return machine.inTurn(job.id, async () => {
      const artifact = await this.artifacts.byId(this.database.reader(performance.seat.workspace.id), job.id);
      if (!artifact || artifact.archived) throw isArchived(job.input.artifact);
      const on = { artifact, machine, ...(await this.sources.latest(artifact)) };
      return this.work(job, on, performance).finally(() => machine.mirror?.keepCode(job.id));
    });
  }

  private async admit(input: Input, call: Call): Promise<OnSource> {
    const artifact = await this.artifacts.findToChange(call, input.artifact);
    await this.artifacts.checkIdle(call, artifact);
    return { artifact, ...(await this.sources.latest(artifact)) };
  }
}
