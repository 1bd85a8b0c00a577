import { randomBytes } from 'node:crypto';
import type { ClientCapabilities, ElicitRequestFormParams } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import type { Caller } from '@remit/identity';
import { isJsonObject, type Change, type Reply } from '@remit/kernel';
import { Approvals } from '@remit/pipeline';
import { ClientAnswers, mayAnswerInClient } from './client-answers.js';
import { CHANGES_SHOWN, questionText } from './question-text.js';

export type HeldReply = Extract<Reply, { status: 'held' }>;

export interface Question {
  /** Random, bound to its grant, and good for one response. */
  readonly id: string;
  readonly params: ElicitRequestFormParams | { readonly mode: 'url'; readonly message: string; readonly url: string };
}

interface Asked {
  readonly reply: HeldReply;
  readonly yesOrNo: boolean;
}

const YES_OR_NO: ElicitRequestFormParams['requestedSchema'] = {
  type: 'object',
  // With no default, a client that fills forms in by itself cannot allow a call.
  properties: { allow: { type: 'boolean', title: 'Allow', description: 'Yes applies it once. No denies it.' } },
  required: ['allow'],
};

/** What a response says, if it is an answer at all. Dismissing the window is none. */
function answerIn(response: unknown): boolean | undefined {
  if (!isJsonObject(response)) return undefined;
  if (response.action === 'decline') return false;
  const allow = response.action === 'accept' && isJsonObject(response.content) ? response.content.allow : undefined;
  return typeof allow === 'boolean' ? allow : undefined;
}

/** Held calls as elicitations: yes or no in the client's window where that is permitted, and else the page's URL. */
@Injectable()
export class Questions {
  constructor(
    private readonly database: Database,
    private readonly approvals: Approvals,
    private readonly answers: ClientAnswers,
  ) {}

  /** The question to put to this client, if it can show one. */
  async pose(
    caller: Caller,
    reply: HeldReply,
    modes: NonNullable<ClientCapabilities['elicitation']>,
  ): Promise<Question | undefined> {
    const seat = caller.seats.find(({ workspace }) => workspace.slug === reply.meta.workspace);
    if (!seat || !caller.grant) return undefined;
    const db = this.database.reader(seat.workspace.id);
    const approval = await this.approvals.find(db, reply.held.id);
    if (approval?.status !== 'waiting') return undefined;

    const yesOrNo = (modes.form !== undefined || modes.url === undefined) && mayAnswerInClient(caller, seat, approval);
    if (!yesOrNo && modes.url === undefined) return undefined;
    const id = randomBytes(24).toString('base64url');
    const asked: Asked = { reply, yesOrNo };
    await this.database.instance(
      `WITH old AS (DELETE FROM mcp_question WHERE expires_at < now()) INSERT INTO mcp_question VALUES ($1, $2, $3, $4)`,
      [id, caller.grant.id, JSON.stringify(asked), approval.expiresAt],
    );

    const { url } = reply.held;
    if (!yesOrNo)
      return {
        id,
        params: { mode: 'url', url, message: `The agent wants to ${approval.summary}. Open Remit to answer.` },
      };
    const first = await db.rows<{ change: Change }>(
      'SELECT change FROM approval_change WHERE workspace_id = $1 AND approval_id = $2 ORDER BY position LIMIT $3',
      [db.workspace, approval.id, CHANGES_SHOWN],
    );
    const message = questionText(
      approval,
      first.map(({ change }) => change),
      seat.workspace.name,
      url,
    );
    return { id, params: { mode: 'form', message, requestedSchema: YES_OR_NO } };
  }

  /** Uses a question up, and acts on the response. Returns the held call that it was about, if it was this caller's. */
  async settle(caller: Caller, id: string, response: unknown): Promise<HeldReply | undefined> {
    const [found] = await this.database.instance<{ asked: Asked }>(
      'DELETE FROM mcp_question WHERE id = $1 AND grant_id = $2 RETURNING asked',
      [id.replaceAll('\0', ''), caller.grant?.id],
    );
    if (!found) return undefined;
    const { reply, yesOrNo } = found.asked;
    const seat = caller.seats.find(({ workspace }) => workspace.slug === reply.meta.workspace);
    const allowed = yesOrNo ? answerIn(response) : undefined;
    if (seat && allowed !== undefined) await this.answers.give(caller, seat, reply.held.id, allowed);
    return reply;
  }
}
