import { Doc, IsShape, NoParams, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Directories, ScimSettings } from '../scim/directories.js';
import { Providers } from './providers.js';
import { SsoSettings } from './sso.shapes.js';

class CompanySignOn {
  @Doc('The OpenID Connect provider.') @IsShape(SsoSettings) readonly sso!: SsoSettings;
  @Doc('Provisioning from the directory.') @IsShape(ScimSettings) readonly scim!: ScimSettings;
}

@Tool({
  name: 'workspace_sso_show',
  summary: "Show the workspace's settings for single sign-on and SCIM.",
  effect: 'read',
  level: 'none',
  permission: 'policy:set',
  input: NoParams,
  output: CompanySignOn,
  refuses: [],
  example: {},
})
export class ShowSsoTool implements Handler<NoParams, CompanySignOn> {
  constructor(
    private readonly providers: Providers,
    private readonly directories: Directories,
  ) {}

  async run(_: NoParams, call: Call): Promise<CompanySignOn> {
    return { sso: await this.providers.settings(call), scim: await this.directories.settings(call.db) };
  }
}
