import { literal } from '../kit/names';
import type { Thing } from '../kit/things';

export interface Placed {
  readonly file: Thing;
  readonly area: Thing;
  readonly title: string;
  readonly path: string;
}

const placeOf = ({ area, title, path }: Placed): string =>
  `title: ${literal(title)},\n  namespace: ${area.name},\n  path: '${path}',`;

export const pageSource = (page: Placed): string => `import { definePage } from '../../lib/pages/page';
import { ${page.area.name} } from '${page.area.from.source}';

export const ${page.file.name} = definePage({
  ${placeOf(page)}
  render: (c) => (
    <section class="card">
      <p>Welcome, {c.var.user.name}.</p>
    </section>
  ),
});
`;

export const pageTest = (file: Thing): string => `import { expect, test } from 'bun:test';
import { ${file.name} } from '${file.from.test}';
import { client } from '../client';

test('the page ${file.key} opens', async () => {
  const response = await client({ signedInTo: ${file.name}.namespace })('GET', ${file.name}.href);
  expect([response.status, await response.text()]).toEqual([200, expect.stringContaining('<h1>')]);
});
`;

export const modelPagesSource = (page: Placed, model: Thing, columns: string[], fields: string[]): string =>
  `import { modelPages } from '../../lib/pages/model-pages';
import { ${model.name} } from '${model.from.source}';
import { ${page.area.name} } from '${page.area.from.source}';

export const ${page.file.name} = modelPages({
  ${placeOf(page)}
  model: ${model.name},
  columns: ${literal(columns)},
  fields: ${literal(fields)},
});
`;

export const modelPagesTest = (file: Thing, model: Thing): string => `import { expect, test } from 'bun:test';
import { ${model.name} } from '${model.from.test}';
import { ${file.name} } from '${file.from.test}';
import { client } from '../client';
import { formOf, insertSample } from '../kit/samples';

const { href, namespace, actions } = ${file.name};

test('the pages of ${file.key} open, and show markup as text', async () => {
  const send = client({ signedInTo: namespace });
  const id = await insertSample(${model.name}, send.env);
  const paths = { list: href, get: \`\${href}/\${id}\`, create: \`\${href}/new\`, update: \`\${href}/\${id}/edit\` };
  for (const [, path] of Object.entries(paths).filter(([action]) => actions.includes(action))) {
    const response = await send('GET', path);
    expect([response.status, await response.text()]).toEqual([200, expect.not.stringContaining('<b>')]);
  }
});

test.if(actions.includes('create'))('the form of ${file.key} saves a record', async () => {
  const send = client({ signedInTo: namespace });
  expect((await send('POST', \`\${href}/new\`, await formOf(${model.name}, send.env))).status).toBe(303);
});
`;
