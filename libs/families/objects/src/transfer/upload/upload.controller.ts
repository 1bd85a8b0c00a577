import { Controller, Post, Req, Res } from '@nestjs/common';
import { authenticated, OpenTo } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Admission, Audit, Catalogue, Trace } from '@remit/pipeline';
import type { Request, Response } from 'express';
import { FILE_BYTES } from '../files/sheet.js';
import { fileTooLarge, Uploads } from './uploads.js';

/** Takes a file's bytes as the body. It is open to whoever may import or propose an import, and audited. */
@Controller('api/v1/uploads')
@OpenTo('api')
export class UploadController {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly admission: Admission,
    private readonly uploads: Uploads,
    private readonly audit: Audit,
  ) {}

  @Post()
  async upload(@Req() request: Request, @Res() response: Response): Promise<void> {
    const caller = authenticated(request);
    const workspace = request.get('remit-workspace');
    const trace = Trace.of(caller, workspace);
    const named = (): Trace => Object.assign(trace, { tool: '(upload)' });
    try {
      const tool = this.catalogue.find('record_import');
      if (!tool) throw new Error('record_import is not in the catalogue.');
      const grant = caller.grant?.effect === 'propose' ? { ...caller.grant, effect: 'execute' as const } : caller.grant;
      const intent = {
        caller: { ...caller, grant },
        workspace,
        tool: tool.name,
        params: { object: '-', file_name: '' },
      };
      const { workspaceId } = await this.admission.admit(intent, tool, trace);
      if (Number(request.headers['content-length']) > FILE_BYTES) throw fileTooLarge();
      if (request.is('multipart/*') || request.headers['content-encoding']) {
        throw new Refusal('invalid', "Send the file's own bytes as the body, as curl --data-binary @file does.");
      }
      const body = request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
      const stored = await this.uploads.store(workspaceId, caller.person.id, body);
      await this.audit.record(named(), 'done');
      response.status(200).json(stored);
    } catch (error) {
      const refusal = await this.audit.refused(
        named(),
        request.readableAborted ? new Refusal('cancelled', 'The upload broke off.') : error,
      );
      request.resume();
      response.status(refusal.status).json(refusal);
    }
  }
}
