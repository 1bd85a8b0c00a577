import { didYouMean, listProblems, quote, Refusal } from '@remit/kernel';
import type { DimensionType } from '../../dimension/dimension-types.js';
import type { Field } from '../../dimension/dimension.js';
import type { ObjectModel } from '../../object/object-model.js';
import { ID } from '../../object/source.js';
import type { SurveyedColumn } from './cell-reader.js';
import { fold, nameFor } from './column-names.js';
import type { ColumnSurvey } from './column-survey.js';
import type { ImportRecords } from './import.shapes.js';

/** A column of the file, and the dimension that it fills. */
export interface Mapped extends SurveyedColumn {
  readonly position: number;
  readonly name: string;
  /** Whether its type comes from its values, so that the caller can choose another. */
  readonly inferred: boolean;
}

const POSITION = /^#\d+$/;

const example = (position: number, name: string): string => `columns: {"#${position + 1}": "${name}"}`;

/** Takes an option's entries by name in any spelling, and knows which were never asked for. */
class Option<Value> {
  private readonly unused: Map<string, Value>;

  constructor(
    private readonly name: string,
    private readonly entries: Readonly<Record<string, Value>> = {},
  ) {
    this.unused = new Map(Object.entries(entries));
  }

  for(...names: string[]): Value | undefined {
    const alike = (key: string, name: string): boolean =>
      POSITION.test(key) || POSITION.test(name) ? key === name : fold(key) === fold(name);
    const key = names.flatMap((name) => Object.keys(this.entries).filter((other) => alike(other, name)))[0];
    if (key !== undefined) this.unused.delete(key);
    return key === undefined ? undefined : this.entries[key];
  }

  problems(known: readonly string[]): string[] {
    return [...this.unused.keys()].map(
      (key) => `${this.name} names ${quote(key)}, which the file does not have.${didYouMean(key, known)}`,
    );
  }
}

function existingField(model: ObjectModel, wanted: string, key: string | undefined): Field | undefined {
  if (key === 'id' && fold(wanted) === 'id') return ID;
  const exact = model.find(wanted);
  const alike = model.dimensions.filter(({ name }) => fold(name) === fold(wanted) || name === nameFor(wanted));
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

function strangerProblem(model: ObjectModel, wanted: string, position: number): string {
  const skip = `leave it out with ${example(position, '')}.`;
  if (fold(wanted) === 'id')
    return `Column ${quote(wanted)} holds ids. Pass key: "id" to update those records, or ${skip}`;
  const hint = didYouMean(
    wanted,
    model.dimensions.map(({ name }) => name),
  );
  return `Column ${quote(wanted)} is no dimension of ${model.name}.${hint} Name its dimension in columns, or ${skip}`;
}

/** Pairs the file's columns with the object's dimensions, or with those that a new object should get. */
export function mapColumns(
  headers: readonly string[],
  surveys: readonly ColumnSurvey[],
  model: ObjectModel | undefined,
  { columns, types, key }: ImportRecords,
): Mapped[] {
  const problems: string[] = [];
  const mapped: Mapped[] = [];
  const [names, typesGiven] = [new Option('columns', columns), new Option<DimensionType>('types', types)];
  if (model && types) problems.push(`types is for a new object, and ${model.name} exists.`);

  surveys.forEach((survey, position) => {
    const header = headers[position] ?? '';
    const given = names.for(`#${position + 1}`, header);
    const wanted = given ?? header;
    if (given === '' || (fold(wanted) === '' && !survey.first)) return;
    const newName = given ?? nameFor(header);
    if (newName === undefined) {
      const { row = 0, text = '' } = survey.first ?? {};
      problems.push(
        `Column ${position + 1} has no header, but has ${quote(text)} in row ${row}. ` +
          `If that row is split wrongly, put the cell in quotes. Otherwise pass header_row, or ${example(position, 'a name')}.`,
      );
      return;
    }

    const field = model && existingField(model, wanted, key);
    if (model && !field) return void problems.push(strangerProblem(model, wanted, position));
    const name = field?.name ?? newName;
    const twin = mapped.find((other) => fold(other.name) === fold(name) && (!model || other.name === name));
    if (twin) {
      const which = `Columns ${twin.position + 1} and ${position + 1} are both ${quote(wanted)}.`;
      return void problems.push(`${which} Rename one with ${example(position, `${name}_2`)}, or leave it out with "".`);
    }
    const stated = field?.type ?? typesGiven.for(name, header);
    mapped.push({ header, position, name, survey, type: stated ?? survey.type, inferred: !stated });
  });

  if (problems.length === 0)
    problems.push(...names.problems(headers), ...typesGiven.problems(mapped.map(({ name }) => name)));
  if (problems.length === 0 && mapped.length === 0) problems.push('The file has no columns to import.');
  if (problems.length > 0) throw new Refusal('invalid', listProblems(problems));
  return mapped;
}

/** The column that `key` names, by its dimension or by its header. */
export function keyColumn(columns: readonly Mapped[], key: string): Mapped {
  const found =
    columns.find(({ name }) => name === key) ??
    columns.find(({ name, header }) => [name, header].map(fold).includes(fold(key)));
  if (found) return found;
  throw new Refusal(
    'invalid',
    `key names ${quote(key)}, which the file does not have.${didYouMean(
      key,
      columns.map(({ name }) => name),
    )}`,
  );
}
