import { Readable } from 'node:stream';
import { isTimeZone, quote, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { openSheet } from '../files/open-sheet.js';
import type { File } from '../files/sheet.js';
import { Uploads } from '../upload/uploads.js';
import { Imported, ImportRecords } from './import.shapes.js';
import { Importer } from './importer.js';

/** A larger file may take longer than a client waits, so it is imported as an exec. */
const QUICK_BYTES = 2 ** 20;

function decoded(base64: string): File {
  const content = Buffer.from(base64, 'base64');
  // Node skips what is not base64, which would turn a file that was sent as plain text into noise.
  if (/[^\w+/=\s-]/.test(base64) || content.length !== Math.floor((base64.replace(/[=\s]/g, '').length * 3) / 4)) {
    throw new Refusal('invalid', "content_base64 is not base64. Encode the file's bytes, with no data: prefix.");
  }
  return { size: content.length, parts: () => Readable.from([content]) };
}

function checkOptions({ time_zone, encoding, delimiter }: ImportRecords): void {
  if (time_zone !== undefined && !isTimeZone(time_zone)) {
    throw new Refusal('invalid', `time_zone must be a zone such as UTC or Europe/Berlin; got ${quote(time_zone)}.`);
  }
  if (delimiter !== undefined && /["\r\n]/.test(delimiter))
    throw new Refusal('invalid', `delimiter cannot be ${quote(delimiter)}.`);
  try {
    new TextDecoder(encoding);
  } catch {
    throw new Refusal(
      'invalid',
      `encoding must be one such as utf-8, utf-16le or windows-1252; got ${quote(encoding)}.`,
    );
  }
}

@Tool({
  name: 'record_import',
  summary:
    'Import a CSV, TSV, xlsx or JSON Lines file, all or none, creating the object if there is none. ' +
    'A dry run reports the inferred columns and the rows that would fail.',
  effect: 'execute',
  level: 'allow',
  permission: 'records:write',
  input: ImportRecords,
  output: Imported,
  refuses: ['not_found', 'taken'],
  example: {
    object: 'invoice',
    file_name: 'invoices.csv',
    content_base64: Buffer.from('number,amount\nINV-1,99.00\nINV-400,12.50\n').toString('base64'),
    key: 'number',
  },
})
export class ImportRecordsTool implements Handler<ImportRecords, Imported> {
  constructor(
    private readonly uploads: Uploads,
    private readonly importer: Importer,
  ) {}

  async run(options: ImportRecords, call: Call): Promise<Imported> {
    checkOptions(options);
    const file = await this.fileOf(options, call);
    if (file.size > QUICK_BYTES) call.takesLong();
    const sheet = await openSheet(file, options);
    try {
      return await this.importer.import(call, sheet, options);
    } finally {
      await sheet.close?.();
    }
  }

  private async fileOf({ upload, content_base64 }: ImportRecords, call: Call): Promise<File> {
    if (upload !== undefined && content_base64 === undefined) return this.uploads.open(call, upload);
    if (upload === undefined && content_base64 !== undefined) return decoded(content_base64);
    throw new Refusal('invalid', 'Pass either content_base64 or upload.');
  }
}
