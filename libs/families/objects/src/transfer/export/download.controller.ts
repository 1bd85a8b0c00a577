import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Res, UnauthorizedException } from '@nestjs/common';
import { Database } from '@remit/database';
import { Authenticator, OpenTo } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Admission, Audit, Call, Catalogue, Trace } from '@remit/pipeline';
import type { Response } from 'express';
import { ExportLinks } from './export-links.js';
import { ExportRecordsTool } from './export-records.tool.js';
import type { Format } from './export.shapes.js';
import type { Extract } from './extract.js';
import { delimited, jsonLines } from './text-formats.js';
import { workbook } from './workbook-format.js';

const WRITERS: Record<Format, (extract: Extract) => AsyncIterable<string | Uint8Array>> = {
  csv: (extract) => delimited(extract, ','),
  tsv: (extract) => delimited(extract, '\t'),
  jsonl: jsonLines,
  xlsx: workbook,
};

/** The other end of an export's link. A download is the same call again: authorized as things stand now, and audited. */
@Controller('exports')
@OpenTo('anyone')
export class DownloadController {
  constructor(
    private readonly links: ExportLinks,
    private readonly authenticator: Authenticator,
    private readonly catalogue: Catalogue,
    private readonly admission: Admission,
    private readonly database: Database,
    private readonly exports: ExportRecordsTool,
    private readonly audit: Audit,
  ) {}

  @Get(':link')
  async download(@Param('link') link: string, @Res() response: Response): Promise<void> {
    const ticket = this.links.read(link);
    const caller = ticket && (await this.authenticator.again(ticket.personId, ticket.grantId));
    const tool = this.catalogue.find('record_export');
    if (!ticket || !caller || !tool) throw new UnauthorizedException();

    const { workspace, params } = ticket;
    const trace = Object.assign(Trace.of(caller, workspace), { correlationId: ticket.correlationId });
    let extract: Extract;
    try {
      const admitted = await this.admission.admit({ caller, workspace, tool: tool.name, params }, tool, trace);
      if (ticket.expires < Date.now()) throw new Refusal('expired', 'This link has expired. Export again.');
      const prepared = await this.exports.prepare(
        params,
        new Call(admitted, this.database.reader(admitted.workspaceId)),
      );
      extract = prepared.extract;
      trace.affected = prepared.count;
      await this.audit.record(trace, 'done');
    } catch (error) {
      const refusal = await this.audit.refused(trace, error);
      return void response.status(refusal.status).json(refusal);
    }
    response.attachment(extract.fileName).set('cache-control', 'no-store');
    // A failure cuts the connection, so that a part of the file cannot pass for all of it.
    await pipeline(WRITERS[params.format](extract), response).catch(() => undefined);
  }
}
