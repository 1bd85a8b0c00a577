import { Injectable } from '@nestjs/common';
import type { Call } from '@remit/pipeline';
import type { Reach } from './reach.js';

/** A change to the definition of the object or view with this id, not yet made. */
export interface Redesign {
  readonly id: string;
  readonly before: Reach;
  readonly after: Reach;
}

type Check = (call: Call, change: Redesign) => Promise<void>;

/** Families that build on objects register here, to refuse a change that they cannot bear. */
@Injectable()
export class ObjectUsers {
  private readonly checks: Check[] = [];

  register(check: Check): void {
    this.checks.push(check);
  }

  async check(call: Call, change: Redesign): Promise<void> {
    for (const check of this.checks) await check(call, change);
  }
}
