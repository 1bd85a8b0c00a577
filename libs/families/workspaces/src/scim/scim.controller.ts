import { All, Controller, Req, Res, UnauthorizedException } from '@nestjs/common';
import { OpenTo, readObject } from '@remit/identity';
import { checkStorable, Refusal, type RefusalCode } from '@remit/kernel';
import { AccessEvents } from '@remit/pipeline';
import { Config } from '@remit/platform';
import type { Request, Response } from 'express';
import { Directories, SCIM_PATH } from './directories.js';
import { Provisioning } from './provisioning.js';

const SCIM_TYPES: Partial<Record<RefusalCode, string>> = { taken: 'uniqueness', invalid: 'invalidValue' };

/** SCIM 2.0. Each request is one audited transaction, so two patches of one group cannot undo each other. */
@Controller(SCIM_PATH)
@OpenTo('anyone')
export class ScimController {
  private protocol: Promise<typeof import('./scim-protocol.js')> | undefined;

  constructor(
    private readonly config: Config,
    private readonly directories: Directories,
    private readonly provisioning: Provisioning,
    private readonly events: AccessEvents,
  ) {}

  @All(':endpoint{/:id}')
  async serve(@Req() request: Request<{ endpoint: string; id?: string }>, @Res() response: Response): Promise<void> {
    const workspaceId = await this.workspaceOf(request);
    response.type('application/scim+json').set('cache-control', 'no-store');
    try {
      const result = await this.answer(workspaceId, request, response);
      if (result === undefined) response.status(204).end();
      else response.status(request.method === 'POST' ? 201 : 200).json(result);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const status = error.code === 'invalid' ? 400 : error.code === 'busy' ? 503 : error.status;
      response.status(status).json({
        schemas: ['urn:ietf:params:scim:api:messages:2.0:Error'],
        ...{ status: String(status), scimType: SCIM_TYPES[error.code], detail: error.message },
      });
    }
  }

  private async workspaceOf({ headers }: Request): Promise<string> {
    const token = /^Bearer (\S+)$/i.exec(headers.authorization ?? '')?.[1];
    const workspaceId = token && (await this.directories.workspaceOf(token));
    if (!workspaceId) throw new UnauthorizedException();
    return workspaceId;
  }

  private async answer(
    workspaceId: string,
    request: Request<{ endpoint: string; id?: string }>,
    response: Response,
  ): Promise<unknown> {
    const { publicUrl } = this.config;
    this.protocol ??= import('./scim-protocol.js').then((protocol) => {
      protocol.declareResources(publicUrl + SCIM_PATH);
      return protocol;
    });
    const { answer } = await this.protocol;
    const {
      method,
      params: { endpoint, id },
    } = request;
    const query = new URL(request.originalUrl, publicUrl).searchParams;
    const body = method.startsWith('P') ? await readObject(request, response) : undefined;
    // The token may have ended while the body was on its way.
    if (body) await this.workspaceOf(request);
    const readOnly = method === 'GET';
    const occasion = {
      name: readOnly ? 'scim read' : 'scim change',
      workspaceId,
      readOnly,
      authorized: 'standing',
    } as const;
    return this.events.record(occasion, (writer) => {
      checkStorable([body, [...query]]);
      if (!readOnly) writer.tx.lock('members');
      return answer({ method, endpoint, id, query, body, writer, provisioning: this.provisioning });
    });
  }
}
