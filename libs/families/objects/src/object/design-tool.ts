import { Inject } from '@nestjs/common';
import type { Written } from '@remit/database';
import type { Call, Handler } from '@remit/pipeline';
import { ObjectDesign, type Draft } from './object-design.js';
import type { ObjectDetails } from './object.shapes.js';

/** A tool that changes a definition. It only drafts, so that its plan and its run cannot differ. */
export abstract class DesignTool<Input extends object, Output extends object> implements Handler<Input, Output> {
  @Inject(ObjectDesign) protected readonly design!: ObjectDesign;

  protected abstract draft(input: Input, call: Call): Promise<Draft>;

  protected abstract result(details: ObjectDetails, input: Input): Output;

  async plan(input: Input, call: Call): Promise<Written[]> {
    const { written } = await this.draft(input, call);
    return written.revisions.length > 0 ? [written] : [];
  }

  async run(input: Input, call: Call): Promise<Output> {
    return this.result(await this.design.build(call, await this.draft(input, call)), input);
  }
}

/** One that returns the whole object. */
export abstract class ObjectDesignTool<Input extends object> extends DesignTool<Input, ObjectDetails> {
  protected result(details: ObjectDetails): ObjectDetails {
    return details;
  }
}
