import { Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Objects } from '../../object/objects.js';
import { ExportLinks } from './export-links.js';
import { ExportLink, ExportRecords } from './export.shapes.js';
import { Extract } from './extract.js';
import { CELL_CHARACTERS, SHEET_ROWS } from './workbook-format.js';

@Tool({
  name: 'record_export',
  summary:
    'Export the records of an object or view as CSV, TSV, xlsx or JSON Lines, behind a link that lasts ten minutes.',
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: ExportRecords,
  output: ExportLink,
  refuses: ['not_found'],
  example: { object: 'invoice', format: 'csv', where: { status: { eq: 'open' } } },
})
export class ExportRecordsTool implements Handler<ExportRecords, ExportLink> {
  constructor(
    private readonly objects: Objects,
    private readonly links: ExportLinks,
  ) {}

  async run(options: ExportRecords, call: Call): Promise<ExportLink> {
    const { extract, count } = await this.prepare(options, call);
    return { ...this.links.make(call, options), file_name: extract.fileName, count };
  }

  /** Refuses now what would otherwise break a download halfway. */
  async prepare(options: ExportRecords, call: Call): Promise<{ extract: Extract; count: number }> {
    const extract = new Extract(call.db, await this.objects.read(call, options.object), options);
    const { count, longest } = await extract.measure(options.format === 'xlsx');
    if (options.format === 'xlsx' && (count > SHEET_ROWS || longest > CELL_CHARACTERS)) {
      const limit = `${SHEET_ROWS.toLocaleString('en')} rows, and ${CELL_CHARACTERS.toLocaleString('en')} characters in a cell`;
      throw new Refusal('too_large', `xlsx takes ${limit}. Use csv, or narrow the export.`);
    }
    return { extract, count };
  }
}
