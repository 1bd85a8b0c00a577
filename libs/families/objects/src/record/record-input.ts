import { listProblems, Refusal, type JsonObject } from '@remit/kernel';
import type { Dimension } from '../dimension/dimension.js';
import type { ObjectModel } from '../object/object-model.js';
import type { Cells } from '../object/source.js';

/** Where a call's n-th row stands in its parameters, for messages. */
export type PlaceOf = (row: number) => string;

type Code = 'invalid' | 'taken' | 'not_found' | 'forbidden';

/** Why one row of a write cannot be stored. */
export interface Problem {
  readonly row: number;
  readonly code: Code;
  /** The dimension at fault, if the caller may know of it. */
  readonly dimension?: string;
  /** To follow the name of the place. */
  readonly fault: string;
}

/** A write that some of its rows stand in the way of. Its message lists the first of the problems. */
export class RowsRefused extends Refusal {
  constructor(
    code: Code,
    readonly problems: readonly string[],
  ) {
    super(code, `Nothing was written. ${listProblems(problems)}`);
  }
}

export function refuseAll(code: Code, problems: readonly string[]): void {
  if (problems.length > 0) throw new RowsRefused(code, problems);
}

export const sentenceOf = ({ dimension, fault }: Problem, place: string): string =>
  `${place}${dimension === undefined ? '' : `.${dimension}`} ${fault}`;

export function refuseProblems(problems: readonly Problem[], placeOf: PlaceOf): void {
  const sentences = problems.map((problem) => sentenceOf(problem, placeOf(problem.row)));
  if (problems[0]) refuseAll(problems[0].code, sentences);
}

/**
 * Checks what a caller gave for some records, and returns their cells. One bad value refuses them all, naming each.
 * @param isNew True for a new record, in which a dimension that is left out is empty.
 */
export function readCells(
  model: ObjectModel,
  rows: readonly JsonObject[],
  placeOf: PlaceOf,
  isNew: (row: number) => boolean,
): Cells[] {
  const problems: string[] = [];
  const strangers = new Set<string>();
  const required = model.dimensions.filter((dimension) => dimension.required);

  const read = (dimension: Dimension, given: unknown, row: number): unknown => {
    const value = given === null ? null : dimension.parse(given);
    const objection = value === undefined ? undefined : dimension.objection(value);
    if (value === undefined) problems.push(dimension.complaint(given, `${placeOf(row)}.${dimension.name}`));
    else if (objection !== undefined) problems.push(`${placeOf(row)}.${dimension.name} ${objection}`);
    return value;
  };

  const all = rows.map((values, row) => {
    const cells: Cells = {};
    for (const name in values) {
      const dimension = model.find(name);
      if (dimension) cells[dimension.column] = read(dimension, values[name], row);
      else if (!strangers.has(name) && strangers.add(name).size <= 100) problems.push(model.noSuch(name, placeOf(row)));
    }
    if (isNew(row)) for (const dimension of required) if (!(dimension.column in cells)) read(dimension, null, row);
    return cells;
  });
  refuseAll('invalid', problems);
  return all;
}
