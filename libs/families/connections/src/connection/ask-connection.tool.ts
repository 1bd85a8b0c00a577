import { Doc, IsShape, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { IsOptional, IsString } from 'class-validator';
import { Auth } from '../auth/auth.shapes.js';
import { Setup } from './connection.shapes.js';
import { checkNotAnApp, Connections } from './connections.js';
import { urlIn } from './settings.js';

class AskConnection extends Setup {
  @Doc('How it signs in. Never the secret itself.') @IsOptional() @IsShape(Auth) readonly auth?: Auth;
}

class SetupLink {
  @Doc('The setup page.') @IsString() readonly url!: string;
  @Doc('What to do next.') @IsString() readonly next!: string;
}

@Tool({
  name: 'connection_ask',
  summary:
    'Get a link at which an admin connects an API, a GraphQL endpoint, an MCP server, Stripe or Shopify, and types ' +
    'its secret. Fill in what you know. Never ask for a key yourself.',
  effect: 'execute',
  level: 'allow',
  permission: 'connections:manage',
  additive: true,
  idempotent: true,
  input: AskConnection,
  output: SetupLink,
  refuses: ['an_app'],
  example: { name: 'stripe', kind: 'stripe' },
})
export class AskConnectionTool implements Handler<AskConnection, SetupLink> {
  constructor(
    private readonly config: Config,
    private readonly connections: Connections,
  ) {}

  async run(input: AskConnection, { db, seat }: Call): Promise<SetupLink> {
    const old = (await this.connections.all(db)).find(({ name }) => name === input.name);
    if (old) checkNotAnApp(old);
    for (const field of ['base_url', 'spec_url'] as const) if (input[field] !== undefined) urlIn(field, input[field]);
    const query = new URLSearchParams({ workspace: seat.workspace.slug, with: JSON.stringify(input) });
    return {
      url: `${this.config.publicUrl}/connect-service?${query.toString()}`,
      next: `Give your person the link. Once they have saved it, tool_search finds the operations, at deny until tool_level_set exposes them.`,
    };
  }
}
