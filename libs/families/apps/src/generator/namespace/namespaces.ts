import { Doc, IsListOf } from '@remit/kernel';
import { IsBoolean, IsString } from 'class-validator';
import type { Snapshot } from '../../code/snapshots.js';
import { declarationsIn, type Literal } from '../declarations.js';
import { DeclaredInFile } from '../generator.shapes.js';

export class AppNamespace extends DeclaredInFile {
  @Doc('What heads its pages.') @IsString() readonly title!: string;
  @Doc('It guards every route under this path.') @IsString() readonly path!: string;
  @Doc('The ways in.') @IsListOf({ type: 'string' }) readonly sign_in!: string[];
  @Doc('Whether anyone may create an account.') @IsBoolean() readonly sign_up!: boolean;
}

export async function readNamespaces(snapshot: Snapshot): Promise<AppNamespace[]> {
  return (await declarationsIn(snapshot, 'src/namespaces', ['defineNamespace'])).map(({ calls, ...file }) => {
    const namespace = calls.at('defineNamespace');
    const methods = namespace.at('signIn').items ?? [];
    return {
      ...file,
      title: namespace.at('title').text ?? '',
      path: namespace.at('path').text ?? '',
      sign_in: methods.map((method) => method.at('call').text ?? 'unknown'),
      sign_up: methods.some((method) => method.at('options').at('signUp').isTrue),
    };
  });
}

/** Where something that names a namespace and a path under it is served. */
export function placeOf(
  namespaces: readonly AppNamespace[],
  placed: Literal,
): { namespace: string | null; path: string | null } {
  const [namespace = null, path] = [placed.at('namespace').text, placed.at('path').text];
  const base = namespaces.find(({ name }) => name === namespace)?.path;
  return { namespace, path: base && path !== undefined ? base + path.replace(/\/$/, '') : null };
}
