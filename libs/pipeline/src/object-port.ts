import { Injectable } from '@nestjs/common';
import type { Column } from '@remit/database';
import type { Change, FilterField } from '@remit/kernel';
import type { Call } from './call.js';

export interface GovernedObject {
  readonly id: string;
  readonly name: string;
  /** Its dimensions by name. A field's `column` is its key in a revision's `state` and `previous`. */
  readonly fields: ReadonlyMap<string, FilterField & Column>;
}

/** What rules and approvals need to know of objects. */
export interface ObjectKnowledge {
  /** An object by name or id with all its dimensions, whoever calls. */
  describe(call: Call, nameOrId: string): Promise<GovernedObject | undefined>;
  /** A stored diff as this caller may see it: every change is kept, without the values that are closed to them. */
  redact(call: Call, diff: readonly Change[]): Promise<Change[]>;
}

/** The objects family plugs in here, since the pipeline cannot depend on a family. */
@Injectable()
export class ObjectPort {
  private plugged: ObjectKnowledge | undefined;

  plug(knowledge: ObjectKnowledge): void {
    this.plugged = knowledge;
  }

  get objects(): ObjectKnowledge {
    if (!this.plugged) throw new Error('The objects family is not loaded.');
    return this.plugged;
  }
}
