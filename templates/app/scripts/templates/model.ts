import { wordsOf } from '../../lib/models/attributes';
import { literal } from '../kit/names';
import type { Thing } from '../kit/things';
import { type Spec, sourceOf } from '../model/attributes';

interface Made {
  readonly file: Thing;
  readonly plural: string;
  /** The name under which its operations are exported. */
  readonly operations: string;
}

export function modelSource(made: Made & { specs: Spec[]; area: Thing; path: string }): string {
  const { file, plural, operations, specs, area, path } = made;
  const indexes = specs.filter(({ indexed }) => indexed).map(({ name }) => [name]);
  return `import { defineModel } from '../../lib/models/model';
import { modelOperations } from '../../lib/models/operations';
import { ${area.name} } from '${area.from.source}';

export const ${file.name} = defineModel({
  name: '${file.key}',
  plural: '${plural}',
  attributes: {
    ${specs.map(sourceOf).join(',\n')}
  },${indexes.length > 0 ? `indexes: ${literal(indexes)},` : ''}
});

export const ${operations} = modelOperations({ model: ${file.name}, namespace: ${area.name}, path: '${path}' });
`;
}

export const modelTest = ({ file, plural, operations }: Made): string => `import { expect, test } from 'bun:test';
import { ${file.name}, ${operations} } from '${file.from.test}';
import { client } from '../client';
import { sampleOf } from '../kit/samples';

const { path, namespace } = ${operations};

test('${wordsOf(plural)} are created, listed, changed and deleted', async () => {
  const send = client({ signedInTo: namespace });
  const sample = await sampleOf(${file.name}, send.env);
  const created = await (await send('POST', path, sample)).json<{ id: number }>();
  expect(created).toMatchObject(sample);
  expect(await (await send('GET', path)).json<object>()).toMatchObject({ items: [created], total_count: 1 });

  const changes = await sampleOf(${file.name}, send.env);
  await send('PATCH', \`\${path}/\${created.id}\`, changes);
  expect(await (await send('GET', \`\${path}/\${created.id}\`)).json<object>()).toMatchObject(changes);

  await send('DELETE', \`\${path}/\${created.id}\`);
  expect((await send('GET', \`\${path}/\${created.id}\`)).status).toBe(404);
});

test('${wordsOf(plural)} take no attribute that the model lacks', async () => {
  const send = client({ signedInTo: namespace });
  const sample = await sampleOf(${file.name}, send.env);
  expect((await send('POST', path, { ...sample, id: 7 })).status).toBe(400);
});

test('a viewer cannot create ${wordsOf(plural)}', async () => {
  const send = client({ signedInTo: namespace, role: 'viewer' });
  expect((await send('POST', path, await sampleOf(${file.name}, send.env))).status).toBe(403);
});
`;
