import { Injectable } from '@nestjs/common';
import type { Refusal, Reply } from '@remit/kernel';
import type { Trace } from './audit/trace.js';

/** `left_open`: the exec is tried again, here or by the runner. */
export type Ending = Reply['status'] | 'cancelled' | 'left_open' | Refusal;

/** It is shown only the audit row in the making, and so no argument or result. Each returns what to tell the end. */
export interface Observer {
  call(trace: Trace): (ending: Ending) => void;
  exec(trace: Trace, exec: { readonly id: string; readonly createdAt: Date }): (ending: Ending) => void;
}

/** Where telemetry attaches itself, if there is any. */
@Injectable()
export class Observation {
  observer: Observer | undefined;
}
