import { Doc, IsListOf, OrNull } from '@remit/kernel';
import { IsOptional, IsString } from 'class-validator';
import type { Snapshot } from '../../code/snapshots.js';
import { declarationsIn } from '../declarations.js';
import { DeclaredInFile } from '../generator.shapes.js';
import { placeOf, readNamespaces } from '../namespace/namespaces.js';

const NAMES = { type: 'string' } as const;

export class AppPage extends DeclaredInFile {
  @Doc('Its heading.') @IsString() readonly title!: string;
  @Doc('The namespace that guards it.') @IsString() @OrNull() readonly namespace!: string | null;
  @Doc("Its whole path, with the namespace's.") @IsString() @OrNull() readonly path!: string | null;
  @Doc('The model that it lists, if it does.') @IsOptional() @IsString() readonly model?: string;
  @Doc('What that list shows.') @IsOptional() @IsListOf(NAMES) readonly columns?: string[];
  @Doc('What its form sets.') @IsOptional() @IsListOf(NAMES) readonly fields?: string[];
  @Doc('What it offers, if not everything.') @IsOptional() @IsListOf(NAMES) readonly actions?: string[];
}

export async function readPages(snapshot: Snapshot): Promise<AppPage[]> {
  const [files, namespaces] = await Promise.all([
    declarationsIn(snapshot, 'src/pages', ['definePage', 'modelPages']),
    readNamespaces(snapshot),
  ]);
  return files.map(({ calls, ...file }) => {
    const page = calls.at(calls.at('modelPages').entries.length > 0 ? 'modelPages' : 'definePage');
    return {
      ...file,
      title: page.at('title').text ?? '',
      ...placeOf(namespaces, page),
      model: page.at('model').text,
      columns: page.at('columns').texts,
      fields: page.at('fields').texts,
      actions: page.at('actions').texts,
    };
  });
}
