import { Injectable } from '@nestjs/common';
import { Doc, IsName, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';

export class OfWorkspace {
  @Doc('The slug of the workspace to act on.') @IsName() readonly slug!: string;
}

/** How an operator's tool reaches into a workspace in which the operator has no seat. */
@Injectable()
export class Targets {
  /** Does the work in that workspace, whose own audit trail then shows the call. */
  async within<Result>(call: Call, slug: string, work: () => Promise<Result>): Promise<Result> {
    const { id } = await call.db.one<{ id: string | null }>('SELECT workspace_id_of($1) AS id', [slug]);
    if (id === null) throw new Refusal('not_found', `There is no workspace ${quote(slug)}.`);
    call.founded(id);
    return call.tx.within(id, work);
  }
}
