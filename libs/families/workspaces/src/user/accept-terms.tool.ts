import { Doc, NoParams, OrNull, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { Terms } from './terms.js';

class AcceptedTerms {
  @Doc('The URL of the terms. Null if the operator has set none.') @IsString() @OrNull() readonly url!: string | null;
}

@Tool({
  name: 'terms_accept',
  summary: "Record that you accept the operator's terms.",
  effect: 'execute',
  level: 'none',
  permission: 'self',
  additive: true,
  idempotent: true,
  input: NoParams,
  output: AcceptedTerms,
  refuses: [],
  example: {},
})
export class AcceptTermsTool implements Handler<NoParams, AcceptedTerms> {
  constructor(private readonly terms: Terms) {}

  async run(_: NoParams, call: Call): Promise<AcceptedTerms> {
    await this.terms.accept(call, call.caller.person.id);
    return { url: this.terms.url };
  }
}
