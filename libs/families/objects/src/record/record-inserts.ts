import { Injectable } from '@nestjs/common';
import { busy, Params, VersionStore } from '@remit/database';
import type { Call } from '@remit/pipeline';
import type { ObjectModel } from '../object/object-model.js';
import { Objects } from '../object/objects.js';
import type { Cells } from '../object/source.js';
import { Permit } from '../permission/permit.js';
import { OUTSIDE_RULE, outsideRules, permitsToWrite, type Outcome } from '../permission/write-checks.js';
import { givenRows } from './given-rows.js';
import { danglingReferences, duplicates, problemWith } from './record-constraints.js';
import { refuseProblems, type PlaceOf, type Problem } from './record-input.js';
import type { RecordValues } from './record.shapes.js';

/** Who may create each row, as far as that can be said without the database. */
function permitsToCreate(call: Call, model: ObjectModel, rows: readonly Cells[], placeOf: PlaceOf): Outcome[] {
  if (model.permits.includes(Permit.ALL)) return [];
  model.demand('create');
  const problems: Problem[] = [];
  const outcomes = rows.flatMap((cells, row) => {
    const set = Object.keys(cells).filter((column) => column !== 'id' && cells[column] !== null);
    const lacking = model.whole.dimensions.find(({ required, column }) => required && !set.includes(column));
    const permits = lacking
      ? problemWith(model, lacking, { row, code: 'invalid', fault: 'is required.' })
      : permitsToWrite(model, model.permits, ['create'], set, row);
    if (Array.isArray(permits)) return { row, permits, cells: () => ({ ...cells, created_by: call.caller.person.id }) };
    problems.push(permits);
    return [];
  });
  refuseProblems(problems, placeOf);
  return outcomes;
}

/** Stores new records in one statement, however many there are. */
@Injectable()
export class RecordInserts {
  constructor(
    private readonly objects: Objects,
    private readonly versions: VersionStore,
  ) {}

  async insert(call: Call, model: ObjectModel, all: readonly Cells[], placeOf: PlaceOf): Promise<RecordValues[]> {
    if (all.length === 0) return [];
    const { tx } = call;
    const { whole } = model;
    const rows = all.map((cells) => ({ id: call.newId(), ...cells }));
    const outcomes = permitsToCreate(call, model, rows, placeOf);
    // A lone row's rule is tested by the insert itself, which saves it a round trip. Of many, each has to be named.
    const lone = rows.length === 1 ? outcomes[0] : undefined;
    if (!lone) refuseProblems(await outsideRules(tx, model, outcomes), placeOf);
    refuseProblems(await danglingReferences(tx, () => this.objects.reach(call), model, all), placeOf);

    const params = new Params();
    const columns = ['id', ...whole.dimensions.map(({ column }) => column)].join(', ');
    const ruled =
      lone &&
      `AND CASE WHEN ${model.covered(params, lone.permits)} THEN true
         ELSE refuse_forbidden(${params.add(`Nothing was written. ${placeOf(0)} ${OUTSIDE_RULE}`)}) END`;
    const text = `INSERT INTO ${whole.sql} (created_by, ${columns}) SELECT created_by, ${columns}
      FROM ${givenRows(whole.dimensions, rows, params)}, (SELECT ${params.add(call.caller.person.id, 'uuid')}) by (created_by)
      WHERE (SELECT shape = ${whole.definition.shape} OR refuse_busy() FROM object WHERE id = ${params.add(model.id)})
      ${ruled ?? ''}`;

    // Only a unique value can need an explanation. Otherwise nothing waits for the insert before the commit does.
    const unique = whole.dimensions.filter(({ stored }) => stored.unique);
    const { values } = params;
    const inserted =
      unique.length > 0 ? tx.query({ text: `${text} ON CONFLICT DO NOTHING`, values }) : tx.send(text, values);
    const records = rows.map((row) => ({ id: row.id, version: 1, values: model.valuesOf(row) }));
    const createdBy = whole.ruledByCreator ? call.caller.person.id : undefined;
    this.versions.append(
      call,
      whole.subject,
      records.map(({ id, values: after }, row) => {
        const state = all[row] ?? {};
        return { action: 'create', id, label: model.labelOf(id, state), version: 1, after, state, createdBy };
      }),
    );
    if (!inserted || (await inserted).rowCount === rows.length) return records;
    refuseProblems(await duplicates(tx, model, unique, rows), placeOf);
    // The record in the way has changed in the meantime.
    throw busy();
  }
}
