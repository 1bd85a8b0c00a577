import { Doc, IsAnyJson, IsListOf, OrNull } from '@remit/kernel';
import { IsBoolean, IsOptional, IsString } from 'class-validator';
import type { Snapshot } from '../../code/snapshots.js';
import { declarationsIn, type Literal } from '../declarations.js';
import { DeclaredInFile } from '../generator.shapes.js';
import { placeOf, readNamespaces } from '../namespace/namespaces.js';

class ModelAttribute {
  @Doc('Its name, and that of its column.') @IsString() readonly name!: string;
  @Doc('Its type.') @IsString() readonly type!: string;
  @Doc('Whether it must have a value.') @IsBoolean() readonly required!: boolean;
  @Doc('Whether no two records may share one.') @IsBoolean() readonly unique!: boolean;
  @Doc('Its value unless one is given.') @IsOptional() @IsAnyJson() readonly default?: string | number | boolean;
  @Doc('For a choice.') @IsOptional() @IsListOf({ type: 'string' }) readonly options?: readonly string[];
  @Doc('The model that it refers to.') @IsOptional() @IsString() readonly to?: string;
}

export class AppModel extends DeclaredInFile {
  @Doc('Its table.') @IsString() readonly table!: string;
  @Doc('Besides id, created_at and updated_at.') @IsListOf(ModelAttribute) readonly attributes!: ModelAttribute[];
  @Doc('The attributes of each index.')
  @IsListOf({ type: 'array', items: { type: 'string' } })
  readonly indexes!: string[][];
  @Doc('The namespace that guards its operations.') @IsString() @OrNull() readonly namespace!: string | null;
  @Doc('Where they are.') @IsString() @OrNull() readonly path!: string | null;
}

const attributeOf = ([name, attribute]: [string, Literal]): ModelAttribute => ({
  name,
  type: attribute.at('type').text ?? 'unknown',
  required: attribute.at('required').isTrue,
  unique: attribute.at('unique').isTrue,
  default: attribute.at('default').scalar,
  options: attribute.at('options').texts,
  to: attribute.at('to').text,
});

export async function readModels(snapshot: Snapshot): Promise<AppModel[]> {
  const [files, namespaces] = await Promise.all([
    declarationsIn(snapshot, 'src/models', ['defineModel']),
    readNamespaces(snapshot),
  ]);
  return files.map(({ calls, ...file }) => {
    const model = calls.at('defineModel');
    return {
      ...file,
      table: model.at('plural').text ?? '',
      attributes: model.at('attributes').entries.map(attributeOf),
      indexes: model.at('indexes').items?.map(({ texts }) => texts ?? []) ?? [],
      ...placeOf(namespaces, calls.at('modelOperations')),
    };
  });
}
