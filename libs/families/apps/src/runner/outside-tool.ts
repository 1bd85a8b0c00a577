import { Injectable } from '@nestjs/common';
import { Database, type Session, type Writer, type Written } from '@remit/database';
import { newId } from '@remit/kernel';
import { Outside, type Call, type Handler, type Performance } from '@remit/pipeline';
import { Apps } from '../app/apps.js';
import { Branches } from '../branch/branches.js';
import { Releases } from '../release/releases.js';
import { Runner } from './runner.js';

export { planned } from '@remit/pipeline';

export interface Prepared<Payload> {
  readonly payload: Payload;
  /** What a dry run or an approver is shown. It is worked out only for them. */
  readonly changes: () => Written[] | Promise<Written[]>;
}

/** A tool whose work is on the runner. One method checks the call, so its plan and its exec cannot disagree. */
@Injectable()
export abstract class OutsideTool<
  Input extends object,
  Output extends object,
  Payload extends object,
> implements Handler<Input, Output, Payload> {
  constructor(
    protected readonly apps: Apps,
    protected readonly branches: Branches,
    protected readonly releases: Releases,
    protected readonly runner: Runner,
    private readonly database: Database,
  ) {}

  protected abstract prepare(input: Input, call: Call): Promise<Prepared<Payload>>;

  abstract perform(payload: Payload, performance: Performance): Promise<Output>;

  async plan(input: Input, call: Call): Promise<Written[]> {
    return (await this.prepare(input, call)).changes();
  }

  async run(input: Input, call: Call): Promise<Outside<Payload>> {
    return new Outside((await this.prepare(input, call)).payload);
  }

  checkPlace(): Promise<unknown> {
    return this.runner.machine();
  }

  protected reader({ seat }: Performance): Session {
    return this.database.reader(seat.workspace.id);
  }

  /** Changes governed data in the name of the call behind this exec. */
  protected write<Result>({ seat, author }: Performance, work: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.database.transaction(seat.workspace.id, (tx) => work({ tx, author, newId }));
  }
}
