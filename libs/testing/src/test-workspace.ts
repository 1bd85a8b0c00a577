import { randomBytes } from 'node:crypto';
import type { Role } from '@remit/kernel';
import { Actor, type Answer, type ToolCaller } from './actor.js';
import { eventually } from './eventually.js';
import type { TestServer } from './test-server.js';

/** A member, with a token for their agent and a cookie for the console. */
export interface TestPerson {
  readonly email: string;
  readonly agent: Actor;
  readonly console: Actor;
}

export const INVOICE = {
  name: 'invoice',
  dimensions: [
    { name: 'number', type: 'text', required: true, unique: true },
    { name: 'amount', type: 'decimal' },
    { name: 'status', type: 'choice', options: ['open', 'paid'], indexed: true },
    { name: 'note', type: 'text' },
  ],
};

export async function signInLink(server: TestServer, email: string): Promise<string> {
  return (await server.remit<{ url: string }>('sign-in-link', email)).url;
}

/** A person's console session, in no workspace yet. */
export async function signIn(server: TestServer, email: string): Promise<Actor> {
  const response = await fetch(await signInLink(server, email), { method: 'POST', redirect: 'manual' });
  const cookie = response.headers.getSetCookie().map((line) => line.split(';')[0]);
  return new Actor(server.origin, { cookie: cookie.join('; '), origin: server.origin });
}

async function equip(server: TestServer, slug: string, email: string): Promise<TestPerson> {
  const { token } = await server.remit<{ token: string }>('token', 'create', slug, email, '--name', 'Test agent');
  const session = await signIn(server, email);
  return { email, agent: Actor.withToken(server.origin, token), console: session.with({ 'remit-workspace': slug }) };
}

/** A fresh workspace, so that tests can share a server and not each other's data. */
export class TestWorkspace {
  private constructor(
    readonly server: TestServer,
    readonly slug: string,
    readonly owner: TestPerson,
  ) {}

  static async create(server: TestServer, ...flags: string[]): Promise<TestWorkspace> {
    const slug = `w${randomBytes(5).toString('hex')}`;
    const email = `owner@${slug}.example.com`;
    await server.remit('workspace', 'create', slug, '--owner', email, ...flags);
    return new TestWorkspace(server, slug, await equip(server, slug, email));
  }

  async add(
    role: Role,
    email = `${role}-${randomBytes(3).toString('hex')}@example.com`,
    ...flags: string[]
  ): Promise<TestPerson> {
    await this.server.remit('member', 'add', this.slug, email, '--role', role, ...flags);
    return equip(this.server, this.slug, email);
  }

  /** Creates the `invoice` object with this many records, and returns their ids. */
  async invoices(count: number): Promise<string[]> {
    const rows = Array.from({ length: count }, (_, index) => ({
      number: `INV-${index + 1}`,
      amount: `${(index + 1) * 10}.50`,
      status: index % 2 === 0 ? 'open' : 'paid',
    }));
    await this.owner.agent.ok('object_create', INVOICE);
    const { outcomes } = await this.owner.agent.ok<{ outcomes: { id: string }[] }>('record_bulk_insert', {
      object: 'invoice',
      rows,
    });
    return outcomes.map(({ id }) => id);
  }

  async group(name: string, ...people: TestPerson[]): Promise<void> {
    await this.owner.console.ok('group_create', { name });
    await this.owner.console.ok('group_member_add', { group: name, members: people.map(({ email }) => email) });
  }

  async setLevel(tool: string, level: string): Promise<void> {
    await this.owner.console.ok('tool_level_set', { tool, level });
  }

  /** Has the owner allow a held call, and returns what its requester then gets. */
  async allow(id: string, requester: ToolCaller = this.owner.agent): Promise<Answer> {
    await this.owner.console.ok('held_answer', { id, answer: 'allow' });
    return eventually(async () => {
      const answer = await requester.call('held_wait', { id });
      return answer.status === 'running' ? undefined : answer;
    });
  }
}
