import { promisify } from 'node:util';
import { Controller, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import { Database } from '@remit/database';
import { Authenticator, hashOf, OpenTo, type Caller, type Seat } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Access, Catalogue, Gateway, unknownTool } from '@remit/pipeline';
import { advertise, CODE_LIMITS, GIT_SERVICES, pushReport, receivePack, uploadPack } from '@remit/sandbox';
import type { GitService, RefUpdate, Repository } from '@remit/sandbox';
import { raw, type Request, type Response } from 'express';
import { MAIN, refOf } from '../branch/branch.entity.js';
import { Routes } from '../gateway/routes.js';
import { Releases } from '../release/releases.js';
import { Runner } from '../runner/runner.js';

const PATIENCE = { heldMs: 0, execMs: 45_000 };
const readBody = promisify(raw({ type: () => true, limit: CODE_LIMITS.treeBytes }));

interface Client {
  readonly caller: Caller;
  readonly seat: Seat;
  readonly app: string;
  readonly service: GitService;
  readonly repository: Repository;
}

function tokenIn({ headers }: Request): string {
  const [scheme = '', credentials = ''] = headers.authorization?.split(' ') ?? [];
  if (scheme.toLowerCase() !== 'basic') return credentials;
  const [user = '', password] = Buffer.from(credentials, 'base64').toString().split(':');
  return password?.length ? password : user;
}

/**
 * git over HTTP. Each request is made as a call: a fetch as app_code_search, and a push as app_file_write.
 * It checks the token itself, because git sends one only as a password, and only when challenged for one.
 */
@Controller('git/:repository')
@OpenTo('anyone')
export class GitController {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
    private readonly gateway: Gateway,
    private readonly database: Database,
    private readonly routes: Routes,
    private readonly releases: Releases,
    private readonly runner: Runner,
  ) {}

  @Get('info/refs')
  refs(@Query('service') wanted: unknown, @Req() request: Request, @Res() response: Response): Promise<void> {
    return this.serve(wanted, request, response, async ({ repository, service }) => {
      response.type(`application/x-${service}-advertisement`).send(await advertise(repository, service));
    });
  }

  @Post(':service')
  transfer(@Param('service') wanted: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    return this.serve(wanted, request, response, async (client) => {
      const { repository, service } = client;
      await readBody(request, response).catch(() => {
        throw new Refusal('too_large', 'A push may have 100 MB at most.');
      });
      const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
      response.type(`application/x-${service}-result`);
      if (service === 'git-upload-pack') return uploadPack(repository, body, response);
      const outcomes = [];
      for (const update of await receivePack(repository, body)) {
        outcomes.push({ ref: update.ref, objection: await this.push(client, update) });
      }
      response.send(Buffer.from(pushReport(outcomes)));
    });
  }

  private async serve(
    wanted: unknown,
    request: Request,
    response: Response,
    work: (client: Client) => Promise<void>,
  ): Promise<void> {
    const caller = await this.authenticator.byCredential(hashOf('token', tokenIn(request)));
    response.set('cache-control', 'no-store');
    if (!caller) return void response.status(401).set('www-authenticate', 'Basic realm="remit"').end();
    try {
      await work(await this.admit(caller, String(request.params.repository).replace(/\.git$/, ''), wanted));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // git shows a refusal only if it is plain text.
      response.status(error.status).type('text').send(`${error.message}\n`);
    }
  }

  private async admit(caller: Caller, label: string, wanted: unknown): Promise<Client> {
    const route = await this.routes.at(label);
    const seat = caller.seats.find(({ workspace }) => workspace.id === route?.workspaceId);
    const service = GIT_SERVICES.find((known) => known === wanted);
    const tool = service === 'git-receive-pack' ? 'app_file_write' : 'app_file_read';
    const request = { caller, tool, workspace: seat?.workspace.slug };
    const spec = this.catalogue.find(tool);
    try {
      if (!route || !seat || !service)
        throw new Refusal('not_found', 'There is no such repository. app_show has its git_url.');
      if (!spec) throw unknownTool(tool);
      const level = await this.access.authorize(caller, seat, spec);
      if (level === 'ask' && service === 'git-upload-pack') {
        throw new Refusal('approval_required', `A clone reads every file, and ${tool} is at ask.`);
      }
    } catch (error) {
      throw await this.gateway.turnAway(request, error);
    }
    const params = { app: route.name, branch: MAIN, per_page: 1 };
    const listed = await this.gateway.call({ ...request, tool: 'app_code_search', params }, PATIENCE);
    if (listed instanceof Refusal) throw listed;
    if (listed.status !== 'done') throw new Refusal('approval_required', 'git needs app_code_search to be at allow.');
    const repository = (await this.runner.machine()).repository(route.appId);
    repository.point(refOf(MAIN), await this.releases.main(this.database.reader(route.workspaceId), route.appId));
    return { caller, seat, app: route.name, service, repository };
  }

  /** Returns why the ref did not move, if it did not. */
  private async push({ caller, seat, app }: Client, { ref, commit }: RefUpdate): Promise<string | undefined> {
    if (!ref.startsWith(refOf(''))) return 'Only open branches can be pushed.';
    if (commit === undefined) return 'Close a branch with app_branch_close.';
    const params = { app, branch: ref.slice(refOf('').length), path: '.', content: commit, encoding: 'commit' };
    const reply = await this.gateway.call(
      { caller, tool: 'app_file_write', params, workspace: seat.workspace.slug },
      PATIENCE,
    );
    if (reply instanceof Refusal) return reply.message;
    if (reply.status === 'held') return `Held. It applies once a person allows it at ${reply.held.url}`;
    return reply.status === 'done' ? undefined : 'The push is still being applied. Fetch to see it.';
  }
}
