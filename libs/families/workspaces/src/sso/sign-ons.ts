import { Injectable } from '@nestjs/common';
import { Database, VersionStore, type Writer } from '@remit/database';
import { addressOf, Credentials, People, SESSION_SECONDS, type Caller, type Person } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { AccessEvents, type AccessEvent } from '@remit/pipeline';
import { Groups } from '../group/groups.js';
import { Member } from '../member/member.entity.js';
import { Members } from '../member/members.js';
import { Workspaces } from '../workspace/workspaces.js';
import { Providers } from './providers.js';
import type { Assertion } from './relying-party.js';
import { SsoIdentity, type SsoProvider } from './sso.entity.js';

const notIn = (): Refusal =>
  new Refusal('forbidden', 'Your provider knows you, but you are no member of this workspace. Ask one of its admins.');

/** The asserted address has an account that the provider did not make. Its holder has to agree first. */
export class AccountExists extends Refusal {
  constructor(readonly email: string) {
    super('forbidden', 'An account with this address exists already.');
  }

  override of(): this {
    return this;
  }
}

/**
 * Decides who a provider's subject is. Whoever owns a workspace can make its provider say anything, so a sign-on opens
 * that workspace alone, and reaches an account that was there before only once its holder has linked the two.
 */
@Injectable()
export class SignOns {
  constructor(
    private readonly database: Database,
    private readonly events: AccessEvents,
    private readonly versions: VersionStore,
    private readonly credentials: Credentials,
    private readonly people: People,
    private readonly workspaces: Workspaces,
    private readonly providers: Providers,
    private readonly members: Members,
    private readonly groups: Groups,
  ) {}

  async providerOf(slug: string): Promise<SsoProvider> {
    const id = await this.workspaces.idOf(slug);
    const provider = id === undefined ? null : await this.providers.current(this.database.reader(id));
    if (provider?.enabled) return provider;
    throw new Refusal('not_found', 'No single sign-on is set up under that name. Ask an admin for the right one.');
  }

  /**
   * Returns a session's secret.
   * @param present Who is signed in at this browser already.
   * @param agreed Whether that person has just agreed to link their account.
   */
  complete(provider: SsoProvider, assertion: Assertion, present?: Caller, agreed = false): Promise<string> {
    const { workspaceId } = provider;
    return this.events.record({ name: 'single sign-on', workspaceId }, async (event) => {
      const { tx } = event;
      // The provider may have been replaced or turned off while it took its time to answer.
      tx.lock('workspace');
      const current = await this.providers.current(tx);
      if (!current?.enabled || current.issuer !== provider.issuer) {
        throw new Refusal('expired', "The workspace's single sign-on has just changed. Start again.");
      }
      tx.lock('members');
      const { issuer, subject, name } = assertion;
      const known = await tx.orm.findOneBy(SsoIdentity, { workspaceId, issuer, subject });
      const holder = agreed && present?.session?.ownsAccount ? present.person.id : undefined;
      const personId = known?.personId ?? (await this.admit(event, provider, assertion, holder));
      event.by(personId);
      const member = await this.members.of(tx, personId);
      if (!member) throw notIn();
      // A link is enough to start a sign-on, so it must not put someone into another's account unnoticed.
      if (present && present.person.id !== personId) {
        const { email } = present.person;
        throw new Refusal('forbidden', `You are signed in as ${email}. Sign out first, to sign on as someone else.`);
      }
      if (name !== undefined) await this.members.describe(event, member, { name });
      await this.placeInGroups(event, provider, assertion, member.id);

      const earlier = present && (await this.credentials.supersede(tx, present));
      const signedOn = [...new Set([...(earlier?.signedOn ?? []), workspaceId])];
      const signIn = { ownsAccount: earlier?.ownsAccount ?? false, signedOn, since: earlier?.since };
      return this.credentials.issue(tx, 'session', { personId, signIn, seconds: SESSION_SECONDS });
    });
  }

  /** Ties a new subject to a person, who joins if they may. Returns the person's id. */
  private async admit(
    event: AccessEvent,
    provider: SsoProvider,
    assertion: Assertion,
    holder?: string,
  ): Promise<string> {
    const { tx } = event;
    const { workspaceId, role, domains } = provider;
    if (assertion.email === undefined) throw new Refusal('forbidden', 'Your provider sent no verified email address.');
    const email = addressOf(assertion.email);
    const person = await this.people.ensure(event, email, workspaceId);
    const memberships = await tx.orm.findBy(Member, { workspaceId, personId: person.id });
    // Someone who was removed does not come back by signing on.
    const joins = memberships.length === 0 && domains.includes(email.slice(email.lastIndexOf('@') + 1));
    if (!joins && memberships.every(({ archived }) => archived)) throw notIn();
    if (person.id !== holder && !(await this.isUnclaimed(event, person))) throw new AccountExists(email);

    event.by(person.id);
    const { issuer, subject } = assertion;
    const id = event.newId();
    await tx.orm.insert(SsoIdentity, { workspaceId, id, issuer, subject, personId: person.id, version: 1 });
    this.versions.append(event, { kind: 'sign-on identity' }, [
      { action: 'create', id, label: email, version: 1, after: { email, issuer, subject } },
    ]);
    if (joins) await this.members.add(event, person, { role });
    return person.id;
  }

  /** Whether this workspace itself made the account, and nobody has used it yet. */
  private async isUnclaimed({ tx }: Writer, { id, vouchedBy, signedInAt }: Person): Promise<boolean> {
    if (vouchedBy !== tx.workspace || signedInAt) return false;
    return !(await tx.orm.existsBy(SsoIdentity, { workspaceId: tx.workspace, personId: id }));
  }

  private async placeInGroups(
    writer: Writer,
    { groups }: SsoProvider,
    assertion: Assertion,
    member: string,
  ): Promise<void> {
    for (const group of new Set(groups.map(([, id]) => id))) {
      const claimed = groups.some(([value, id]) => id === group && assertion.groups.includes(value));
      await this.groups.place(writer, group, [member], claimed ? 'in' : 'out');
    }
  }
}
