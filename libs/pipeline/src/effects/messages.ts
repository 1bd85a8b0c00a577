import { Command, Query } from '@nestjs/cqrs';
import type { Reply } from '@remit/kernel';
import type { Trace } from '../audit/trace.js';
import type { CataloguedTool } from '../catalogue/catalogued-tool.js';
import type { CallRequest } from '../request.js';

export class ReadCall extends Query<Reply> {
  constructor(
    readonly request: CallRequest,
    readonly tool: CataloguedTool,
    readonly trace: Trace,
  ) {
    super();
  }
}

abstract class WritingCall extends Command<Reply> {
  constructor(
    readonly request: CallRequest,
    readonly tool: CataloguedTool,
    readonly trace: Trace,
  ) {
    super();
  }
}

export class ProposeCall extends WritingCall {}

export class ExecuteCall extends WritingCall {}
