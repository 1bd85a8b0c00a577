import { namesIn, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Objects } from '../../object/objects.js';
import { View } from '../../view/view.js';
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
    const extract = await this.extractOf(options, call);
    const { count, longest } = await extract.measure(options.format === 'xlsx');
    if (options.format === 'xlsx' && (count > SHEET_ROWS || longest > CELL_CHARACTERS)) {
      const limit = `${SHEET_ROWS.toLocaleString('en')} rows, and ${CELL_CHARACTERS.toLocaleString('en')} characters in a cell`;
      throw new Refusal('too_large', `xlsx takes ${limit}. Use csv, or narrow the export.`);
    }
    return { extract, count };
  }

  /** Paths, and a keyword that searches only the chosen columns, take a view. */
  private async extractOf(options: ExportRecords, call: Call): Promise<Extract> {
    const { where, fields = [], keyword } = options;
    const source = await this.objects.read(call, options.object);
    const follows = [...fields, ...namesIn(where ?? {})].some((name) => name.includes('.'));
    if (!follows && keyword === undefined) return new Extract(call.db, source, options);
    const reach = await this.objects.reach(call);
    const view = View.of(source.name, source, { where, dimensions: [...new Set(fields)] }, (id) => reach.target(id));
    return new Extract(call.db, view, { ...options, where: undefined });
  }
}
