import { Default, Doc, IsOneOf, Tool, type Role } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsOptional, IsString } from 'class-validator';
import { JOINING_ROLES } from '../sso/sso.shapes.js';
import { Directories, ScimSettings } from './directories.js';

class SetScim {
  @Doc('False turns SCIM off. Members stay as they are.') @Default(true) @IsBoolean() readonly enabled!: boolean;

  @Doc('The role of those whom the directory adds. At first: member.')
  @IsOptional()
  @IsOneOf(JOINING_ROLES)
  readonly role?: Role;
}

class ScimAccess extends ScimSettings {
  @Doc("The directory's bearer token. It is shown this once.") @IsOptional() @IsString() readonly token?: string;
}

@Tool({
  name: 'workspace_scim_set',
  summary: "Let the company's directory add and remove members and groups by SCIM 2.0. Each call ends the last token.",
  effect: 'execute',
  level: 'none',
  permission: 'policy:set',
  input: SetScim,
  output: ScimAccess,
  shownOnce: ['token'],
  refuses: [],
  example: { role: 'viewer' },
})
export class SetScimTool implements Handler<SetScim, ScimAccess> {
  constructor(private readonly directories: Directories) {}

  async run({ enabled, role }: SetScim, call: Call): Promise<ScimAccess> {
    const token = await this.directories.set(call, enabled, role);
    return { ...(await this.directories.settings(call.tx)), token };
  }
}
