import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Providers } from './providers.js';
import { SsoChange, SsoSettings } from './sso.shapes.js';

@Tool({
  name: 'workspace_sso_set',
  summary:
    "Set the workspace's OpenID Connect provider, who may join through it, and which claims stand for which groups.",
  effect: 'execute',
  level: 'none',
  permission: 'policy:set',
  input: SsoChange,
  output: SsoSettings,
  refuses: ['not_found', 'not_sealed', 'in_use'],
  example: { issuer: 'https://login.example.com', client_id: 'remit-app', domains: ['example.com'] },
})
export class SetSsoTool implements Handler<SsoChange, SsoSettings> {
  constructor(private readonly providers: Providers) {}

  async run(change: SsoChange, call: Call): Promise<SsoSettings> {
    await this.providers.set(call, change);
    return this.providers.settings(call);
  }
}
