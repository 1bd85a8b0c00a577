import { Injectable } from '@nestjs/common';
import { inPerson } from '@remit/identity';
import { holds, LIMITS, quote, Refusal, type JsonObject, type RefusalCode } from '@remit/kernel';
import { Access, Catalogue, ReportedRefusal, type Call } from '@remit/pipeline';
import { ObjectDesign } from '../../object/object-design.js';
import type { ObjectModel } from '../../object/object-model.js';
import { Objects } from '../../object/objects.js';
import { RowsRefused } from '../../record/record-input.js';
import { RecordWrites } from '../../record/record-writes.js';
import type { Sheet } from '../files/sheet.js';
import { Spelling } from './cell-reader.js';
import { fold } from './column-names.js';
import { ColumnSurvey } from './column-survey.js';
import type { Imported, ImportRecords } from './import.shapes.js';
import { keyColumn, mapColumns, type Mapped } from './mapping.js';
import { placeOf, RowReader } from './row-reader.js';
import { Table } from './table.js';
import { Tally } from './tally.js';

const ROWS_PER_WRITE = 2_000;
const MOST_COLUMNS = 4 * LIMITS.dimensionsPerObject;

/** Refusals that are about the file, and that a dry run therefore reports beside the columns. */
const FILE_FAULTS: readonly RefusalCode[] = ['invalid', 'taken', 'not_found', 'forbidden'];

interface Chunk {
  readonly rows: JsonObject[];
  readonly numbers: number[];
}

interface Load {
  readonly call: Call;
  readonly model: ObjectModel;
  readonly key: Mapped | undefined;
  readonly tally: Tally;
}

const noteOn = ({ header, survey, inferred }: Mapped): string[] =>
  inferred && survey.mixed ? [`Column ${quote(header)} is text, because not all of it is numbers or dates.`] : [];

function checkRequired({ dimensions }: ObjectModel, columns: readonly Mapped[]): void {
  const missing = dimensions.find(({ name, required }) => required && !columns.some((column) => column.name === name));
  if (!missing) return;
  throw new Refusal(
    'invalid',
    `The file has no column for ${quote(missing.name)}, which is required. Add one, or name it in columns.`,
  );
}

/** Reads a file twice: once to learn its columns, once to write its rows. Neither keeps more than a few thousand. */
@Injectable()
export class Importer {
  constructor(
    private readonly objects: Objects,
    private readonly design: ObjectDesign,
    private readonly writes: RecordWrites,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
  ) {}

  async import(call: Call, sheet: Sheet, options: ImportRecords): Promise<Imported> {
    const existing = await this.target(call, options.object);
    const known = [...(existing?.dimensions.map(({ name }) => name) ?? []), ...Object.keys(options.columns ?? {})];
    const table = await Table.in(sheet, new Set(known.map(fold).filter((name) => !/^\d*$/.test(name))), options);
    const { surveys, rows } = await this.survey(call, table);
    const mapped = mapColumns(table.headers, surveys, existing, options);
    const spelling = new Spelling(mapped, options, sheet);
    const tally = new Tally();
    let columns = mapped;
    const result = (): Imported => ({
      object: existing?.name ?? options.object,
      new_object: !existing,
      columns: columns.map(({ header, name, type }) => ({ header, dimension: name, type })),
      rows,
      ...tally.counts,
      notes: [...table.notes, ...columns.flatMap(noteOn)],
    });
    const report = (): object => ({ ...result(), problems: tally.problems, problem_count: tally.problemCount });

    try {
      columns = mapped.map((column) => (column.inferred ? { ...column, type: spelling.typeOf(column) } : column));
      const key = options.key === undefined ? undefined : keyColumn(columns, options.key);
      const model = existing ?? (await this.create(call, options.object, columns, key));
      if (!key) checkRequired(model, columns);
      const reader = new RowReader(model, columns, spelling, key);
      await this.pour({ call, model, key, tally }, table, reader, rows);
      tally.check();
    } catch (error) {
      throw error instanceof Refusal && FILE_FAULTS.includes(error.code) ? new ReportedRefusal(error, report()) : error;
    }
    call.report(report());
    return result();
  }

  /** The database works on one chunk while the next is read. */
  private async pour(load: Load, table: Table, reader: RowReader, total: number): Promise<void> {
    let chunk: Chunk = { rows: [], numbers: [] };
    let writing: Promise<void> | undefined;
    let done = 0;
    try {
      for await (const batch of table.rows()) {
        for (const line of batch) {
          const values = reader.read(line, load.tally.report);
          if (values && chunk.rows.push(values)) chunk.numbers.push(line.number);
          if (chunk.rows.length < ROWS_PER_WRITE) continue;
          await writing;
          writing = this.write(load, chunk);
          writing.catch(() => undefined);
          chunk = { rows: [], numbers: [] };
        }
        load.call.progress(0.1 + (0.9 * (done += batch.length)) / total);
      }
    } finally {
      await writing;
    }
    await this.write(load, chunk);
  }

  /** The object, or nothing if it is to be made. */
  private async target(call: Call, name: string): Promise<ObjectModel | undefined> {
    const exists = (await this.objects.reach(call)).object(name) !== undefined;
    return exists || !holds(call.seat.role, 'objects:design') ? this.objects.open(call, name) : undefined;
  }

  private async survey(call: Call, table: Table): Promise<{ surveys: ColumnSurvey[]; rows: number }> {
    const surveys: ColumnSurvey[] = [];
    const widen = (width: number): void => {
      if (width > MOST_COLUMNS) throw new Refusal('too_large', `The file has more than ${MOST_COLUMNS} columns.`);
      while (surveys.length < width) surveys.push(new ColumnSurvey());
    };
    let rows = 0;
    for await (const batch of table.rows()) {
      for (const { number, cells } of batch) {
        if (cells.length > surveys.length) widen(cells.findLastIndex((cell) => cell !== null) + 1);
        cells.forEach((cell, position) => surveys[position]?.note(cell, number));
      }
      rows += batch.length;
      call.progress(0);
    }
    widen(table.headers.findLastIndex((header) => header !== '') + 1);
    return { surveys, rows };
  }

  private async create(
    call: Call,
    name: string,
    columns: readonly Mapped[],
    key: Mapped | undefined,
  ): Promise<ObjectModel> {
    // An import is no way around the level of the tool that creates objects.
    const creation = this.catalogue.find('object_create');
    if (!inPerson(call.caller) && creation && (await this.access.levelOf(call.seat, creation)) !== 'allow') {
      throw new Refusal(
        'not_found',
        `There is no object ${quote(name)}, and agents may not create one unasked. Create it first.`,
      );
    }
    const dimensions = columns.map((column) => ({ name: column.name, type: column.type, unique: column === key }));
    const draft = await this.design.draftObject(call, { name, dimensions });
    await this.design.build(call, draft);
    return this.objects.open(call, draft.definition.name);
  }

  private async write({ call, model, key, tally }: Load, { rows, numbers }: Chunk): Promise<void> {
    if (rows.length === 0 || tally.full) return;
    const place = (row: number): string => placeOf(numbers[row] ?? 0);
    try {
      if (!key) tally.counts.created += (await this.writes.insert(call, model, rows, place)).length;
      else
        for (const { outcome } of await this.writes.upsert(call, model, key.name, rows, place))
          if (outcome !== 'archived') tally.counts[outcome]++;
    } catch (error) {
      if (!(error instanceof RowsRefused)) throw error;
      tally.reportAll(error);
    }
    // Statements are sent without waiting, so this keeps them from piling up in memory.
    await call.tx.rows('SELECT');
  }
}
