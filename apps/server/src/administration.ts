import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Database, InstanceKey, NO_WORKSPACE } from '@remit/database';
import { Archiver, type Archived } from '@remit/governance';
import { Authenticator, chosenSeats, FULL_SCOPE, Grants, People, SignInLinks } from '@remit/identity';
import { quote, Refusal, type Role } from '@remit/kernel';
import { Operator } from '@remit/pipeline';
import { Members, Workspaces } from '@remit/workspaces';

const FIRST_WORKSPACE = { slug: 'development', name: 'Development', development: true };

/** What the `remit` command can do. Each is one audited transaction. */
@Injectable()
export class Administration {
  constructor(
    private readonly database: Database,
    private readonly operator: Operator,
    private readonly authenticator: Authenticator,
    private readonly people: People,
    private readonly workspaces: Workspaces,
    private readonly members: Members,
    private readonly grants: Grants,
    private readonly links: SignInLinks,
    private readonly instanceKey: InstanceKey,
    private readonly modules: ModuleRef,
  ) {}

  createWorkspace(workspace: typeof FIRST_WORKSPACE, ownerEmail: string): Promise<{ workspace: string }> {
    return this.operator.act('workspace create', null, async (call) => {
      call.founded(await this.workspaces.create(call, workspace, await this.people.ensure(call, ownerEmail)));
      return { workspace: workspace.slug };
    });
  }

  addMember(slug: string, email: string, standing: { role: Role; steward: boolean }): Promise<{ member: string }> {
    return this.operator.act('member add', slug, async (call) => ({
      member: await this.members.add(call, await this.people.ensure(call, email), standing),
    }));
  }

  createToken(slug: string, email: string, client: { name: string; days: number }): Promise<{ token: string }> {
    return this.operator.act('token create', slug, async (call) => {
      const member = await this.members.find(call.tx, email);
      const { token } = await this.grants.issue(call, { ...FULL_SCOPE, ...client, member });
      return { token };
    });
  }

  signInLink(email: string): Promise<{ url: string }> {
    return this.operator.act('sign-in-link', null, async (call) => {
      const person = await this.people.find(call.tx, email);
      if (!person) throw new Refusal('not_found', `Nobody has the address ${quote(email)}. See: remit member add.`);
      const caller = await this.authenticator.again(person.id, null);
      call.by(person.id, caller && chosenSeats(caller));
      return { url: this.links.create(call.tx, person.id) };
    });
  }

  rotateMasterKey(): Promise<{ master_key: 'rotated' }> {
    return this.operator.act('master-key rotate', null, async ({ tx }) => {
      await this.instanceKey.rotate(tx);
      return { master_key: 'rotated' };
    });
  }

  archiveAudit(folder: string, month: string): Promise<Archived> {
    return this.modules.get(Archiver, { strict: false }).archive(folder, month);
  }

  /** Gives an empty instance its first workspace. Returns a link for its owner for as long as they have not signed in. */
  async welcome(ownerEmail: string): Promise<string | undefined> {
    const [workspaces] = await this.database.instance<{ count: number }>('SELECT count_workspaces() AS count');
    if (workspaces?.count === 0) {
      await this.createWorkspace(FIRST_WORKSPACE, ownerEmail).catch((error: unknown) => {
        // Another replica was first.
        if (!(error instanceof Refusal && error.code === 'taken')) throw error;
      });
    }
    const owner = await this.people.find(this.database.reader(NO_WORKSPACE), ownerEmail);
    return owner && !owner.signedInAt ? (await this.signInLink(ownerEmail)).url : undefined;
  }
}
