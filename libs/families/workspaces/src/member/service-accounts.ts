import { Injectable } from '@nestjs/common';
import type { Session } from '@remit/database';
import { People } from '@remit/identity';
import { isId, quote, Refusal, type Role } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { IsNull, Not } from 'typeorm';
import { Member } from './member.entity.js';
import type { ServiceAccountSummary } from './member.shapes.js';
import { Members } from './members.js';

const NAME = /^(?=.{1,40}$)[a-z0-9]+([_-][a-z0-9]+)*$/;

/** Members that are programs. Each has a responsible person, who answers its held calls. */
@Injectable()
export class ServiceAccounts {
  constructor(
    private readonly people: People,
    private readonly members: Members,
  ) {}

  /** By name or id. */
  async find(db: Session, reference: string): Promise<Member> {
    const which = isId(reference) ? { id: reference } : { person: { name: reference.toLowerCase() } };
    const where = { ...which, workspaceId: db.workspace, archived: false, responsibleId: Not(IsNull()) };
    const [account] = await db.orm.find(Member, { where, relations: { person: true } });
    if (account) return account;
    throw new Refusal('not_found', `There is no service account ${quote(reference)}. See member_search.`);
  }

  async create(call: Call, name: string, role: Role, responsible = call.seat.memberId): Promise<ServiceAccountSummary> {
    if (!NAME.test(name)) {
      throw new Refusal(
        'invalid',
        `The name ${quote(name)} must be up to 40 small letters, digits and single hyphens.`,
      );
    }
    const keeper = await this.members.findPerson(call.tx, responsible);
    const person = await this.people.ensureService(call, name, call.seat.workspace.slug);
    const id = await this.members.add(call, person, { role, responsibleId: keeper.id });
    return { id, name, email: person.email, role, responsible: keeper.person.email };
  }

  async handOver(call: Call, reference: string, responsible: string): Promise<ServiceAccountSummary> {
    call.tx.lock('members');
    const account = await this.find(call.tx, reference);
    const keeper = await this.members.findPerson(call.tx, responsible);
    await this.members.describe(call, account, { responsibleId: keeper.id });
    const { id, role, person } = account;
    return { id, name: person.name ?? '', email: person.email, role, responsible: keeper.person.email };
  }
}
